package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The background task that keeps recently read tables close to their latest state, so that a query after many writes has
 * little left to refresh. It runs after statements, and until what they wrote has been saved.
 */
final class Follower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final Duration PERIOD = Duration.ofMillis(100);

    private final Settings settings;
    private final MemoryGovernor governor;
    private final Collection<CachedTable> tables;
    private final Chore rounds = new Chore(Lane.FOLLOWING, this::runRound);

    /** Follows the tables of a live, concurrent collection. */
    Follower(Settings settings, MemoryGovernor governor, Collection<CachedTable> tables) {
        // The other processors are the writers'.
        this.settings = new Settings(settings.segmentRows(), settings.batchRows(), Math.max(1, settings.threads() / 2));
        this.governor = governor;
        this.tables = tables;
    }

    void wake() {
        if (!tables.isEmpty()) {
            rounds.wake(PERIOD);
        }
    }

    /** Visits each table once. */
    synchronized void runRound() {
        for (CachedTable table : tables) {
            try {
                checkOpen();
                if (!table.follow(new StatementContext(settings, governor, this::checkOpen))) {
                    wake();
                }
            } catch (RuntimeException e) {
                // The next query meets the same fault if it lasts, and can report it.
                LOG.debug("Stopped following a table", e);
                table.stopFollowing();
            }
        }
    }

    /** Returns when the host's file is no longer being read. */
    @Override
    public void close() {
        rounds.close();
        synchronized (this) {
            LOG.trace("The last round has ended");
        }
    }

    private void checkOpen() {
        if (rounds.isClosed()) {
            throw new CancellationException();
        }
    }
}
