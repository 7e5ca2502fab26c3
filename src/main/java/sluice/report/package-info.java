/** Reads tables back: what a connection holds, what a table looks like, and its rows. */
@NullMarked
package sluice.report;

import org.jspecify.annotations.NullMarked;
