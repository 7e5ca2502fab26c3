/**
 * A job's life: it is accepted, waits for its turn on its table, is tried until it loads, fails or
 * is cancelled, and leaves its reports. All of that is in the state database, so any node can
 * answer for a job or take it over.
 */
@NullMarked
package sluice.job;

import org.jspecify.annotations.NullMarked;
