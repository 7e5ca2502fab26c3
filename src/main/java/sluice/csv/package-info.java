/**
 * Bytes to records. {@link sluice.csv.Detection} tries dialects on the head of a file. One thread
 * then decodes it and finds where its records start and end; Jackson CSV splits each chunk of them
 * into cells, on any thread. {@link sluice.csv.CsvFile} is the way in.
 */
@NullMarked
package sluice.csv;

import org.jspecify.annotations.NullMarked;
