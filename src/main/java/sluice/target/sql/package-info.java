/**
 * What the targets have in common: the ledger's protocol, new tables on engines that cannot roll a
 * definition back, INSERT statements and paging. A database's package is a {@link
 * sluice.target.sql.Vendor} that overrides what it does differently.
 */
@NullMarked
package sluice.target.sql;

import org.jspecify.annotations.NullMarked;
