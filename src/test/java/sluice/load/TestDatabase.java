package sluice.load;

import java.util.function.Consumer;
import javax.sql.DataSource;
import sluice.target.sql.Vendor;

/**
 * A real database for a {@link Bench}.
 *
 * @param reset drops everything in it, the ledger too
 */
public record TestDatabase(DataSource pool, Vendor vendor, Consumer<Bench> reset) {}
