/**
 * Starts jobs without a caller, from a URL or a watched folder. Each feed is one execution of
 * db-scheduler, so one node runs it at a time, and each job has an idempotency key that outlives a
 * crash, so a run can always be repeated.
 */
@NullMarked
package sluice.feed;

import org.jspecify.annotations.NullMarked;
