package sluice.catalog;

import com.fasterxml.jackson.databind.ObjectReader;

/** The reader of stored and sent documents. */
public final class ExactJson {

  public static final ObjectReader READER = sluice.schema.ExactJson.READER;

  private ExactJson() {}
}
