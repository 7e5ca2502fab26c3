/** Any other database, through what JDBC and standard SQL promise. */
@NullMarked
package sluice.target.jdbc;

import org.jspecify.annotations.NullMarked;
