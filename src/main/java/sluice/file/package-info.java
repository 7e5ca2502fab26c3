/** Keeps uploads durably: the bytes in a store, and a row for each file in the state database. */
@NullMarked
package sluice.file;

import org.jspecify.annotations.NullMarked;
