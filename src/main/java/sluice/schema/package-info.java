/**
 * What values are: the Table Schema model, what a column can hold, and the converters that turn a
 * cell's text into a typed batch without changing it.
 */
@NullMarked
package sluice.schema;

import org.jspecify.annotations.NullMarked;
