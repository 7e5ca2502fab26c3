/** What a request can refer to by name: stored schemas, saved statements and connections. */
@NullMarked
package sluice.catalog;

import org.jspecify.annotations.NullMarked;
