/**
 * Plans and runs one load: maps the file to the table, converts chunks in parallel, finds the rows
 * that the database refuses, and keeps the error budget.
 */
@NullMarked
package sluice.load;

import org.jspecify.annotations.NullMarked;
