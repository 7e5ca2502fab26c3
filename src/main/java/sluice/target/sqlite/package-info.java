/** SQLite, which enforces no declared type and has one writer at a time. */
@NullMarked
package sluice.target.sqlite;

import org.jspecify.annotations.NullMarked;
