/** What an operator sees of a running Sluice: health checks, metrics and the log. */
@NullMarked
package sluice.monitor;

import org.jspecify.annotations.NullMarked;
