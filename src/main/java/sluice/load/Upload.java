package sluice.load;

import sluice.csv.Source;

/** A stored file, with the name that its sender gave it. */
public record Upload(Source source, String name, String sha256) {}
