/** PostgreSQL: its catalog, binary {@code COPY}, its error codes and its SQL. */
@NullMarked
package sluice.target.postgres;

import org.jspecify.annotations.NullMarked;
