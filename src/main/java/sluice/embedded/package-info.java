/**
 * The bundled PostgreSQL, which holds the state and the {@code default} connection unless settings
 * point them elsewhere. Other packages see it only as configuration values.
 */
@NullMarked
package sluice.embedded;

import org.jspecify.annotations.NullMarked;
