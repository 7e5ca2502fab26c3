/** What a request can refer to by name: stored schemas, and the connections in the settings. */
@NullMarked
package sluice.catalog;

import org.jspecify.annotations.NullMarked;
