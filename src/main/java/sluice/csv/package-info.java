/**
 * Bytes to records. One thread decodes a file and finds where its records start and end; Jackson
 * CSV then splits each chunk of them into cells, on any thread. {@link sluice.csv.CsvFile} is the
 * way in.
 */
@NullMarked
package sluice.csv;

import org.jspecify.annotations.NullMarked;
