/** Microsoft SQL Server: bulk copy into a temporary table, and plain statements from there. */
@NullMarked
package sluice.target.sqlserver;

import org.jspecify.annotations.NullMarked;
