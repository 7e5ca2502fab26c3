/**
 * Tells webhooks and mailboxes how jobs ended. A message is written and stored in the transaction
 * that ends its job, and sent from there until its receiver takes it.
 */
@NullMarked
package sluice.notify;

import org.jspecify.annotations.NullMarked;
