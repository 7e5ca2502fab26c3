/**
 * The narrow interface between a load and a database. Each database has a package below this one;
 * finding refused rows, retrying and counting happen above it.
 */
@NullMarked
package sluice.target;

import org.jspecify.annotations.NullMarked;
