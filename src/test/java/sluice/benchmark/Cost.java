package sluice.benchmark;

/** What a load took: its time, and the loader's peak resident memory, without the server's. */
record Cost(double seconds, double megabytes) {}
