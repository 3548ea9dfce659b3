package dev.biengine.plugin.snapshot;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.SnapshotAccess;
import dev.biengine.plugin.internals.SnapshotAccess.MapSnapshot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.db.MVTable;
import org.h2.mvstore.tx.Transaction;
import org.h2.mvstore.tx.TransactionMap;
import org.h2.mvstore.tx.TransactionStore;
import org.h2.result.SearchRow;

/** Finds the trees that a session's running statement reads. */
final class StatementTrees {
    private record TransactionReader(Transaction transaction) implements RowTree.PrivateReader {
        @Override
        public boolean hasEnded() {
            return transaction.getStatus() == Transaction.STATUS_CLOSED;
        }
    }

    private StatementTrees() {}

    static TransactionMap<Long, SearchRow> mapOf(SessionLocal session, MVTable table) {
        return session.getTransaction().openMapX(H2Table.rowsOf(table));
    }

    /**
     * H2's own snapshots where it holds them, and for the other tables one moment: now.
     *
     * @param wholeStatement whether nothing else in the statement reads a table, so that all may move to that moment
     */
    static IdentityHashMap<MVTable, RowTree> of(
            SessionLocal session, Collection<MVTable> tables, boolean wholeStatement) {
        IdentityHashMap<MVTable, MapSnapshot<Long, SearchRow>> snapshots = new IdentityHashMap<>();
        List<MVTable> unheld = new ArrayList<>();
        for (MVTable table : tables) {
            MapSnapshot<Long, SearchRow> held = SnapshotAccess.heldSnapshot(mapOf(session, table));
            if (held == null) {
                unheld.add(table);
            } else {
                snapshots.put(table, held);
            }
        }
        if (!unheld.isEmpty()) {
            boolean mayMove = wholeStatement && session.getTransaction().allowNonRepeatableRead();
            takeSnapshots(session, mayMove ? tables : unheld, snapshots);
        }
        IdentityHashMap<MVTable, RowTree> trees = new IdentityHashMap<>();
        snapshots.forEach((table, snapshot) -> trees.put(table, treeOf(session, table, snapshot)));
        return trees;
    }

    /** The roots are of one moment if no transaction started or ended its commit while they were read. */
    private static void takeSnapshots(
            SessionLocal session,
            Collection<MVTable> tables,
            IdentityHashMap<MVTable, MapSnapshot<Long, SearchRow>> snapshots) {
        TransactionStore store = session.getDatabase().getStore().getTransactionStore();
        SnapshotAccess.Committing committing;
        do {
            committing = SnapshotAccess.committing(store);
            for (MVTable table : tables) {
                snapshots.put(table, new MapSnapshot<>(H2Table.rowsOf(table).getRootPage(), committing));
                // H2 closes the map of a dropped table, and then empties it.
                if (H2Table.rowsOf(table).isClosed()) {
                    throw DeclinedException.dataError("a table that had just been dropped");
                }
            }
        } while (!committing.isCurrent(store));
    }

    private static RowTree treeOf(SessionLocal session, MVTable table, MapSnapshot<Long, SearchRow> snapshot) {
        Transaction transaction = session.getTransaction();
        BitSet seenWriters = snapshot.committing().ids();
        seenWriters.set(transaction.getId());
        boolean seesOtherRows = transaction.allowNonRepeatableRead()
                ? transaction.hasChanges() && ReleaseAccess.mayHaveWritten(session, table)
                : !snapshot.root().equals(H2Table.rowsOf(table).getRootPage());
        return new PageTree(snapshot.root(), seenWriters, seesOtherRows ? new TransactionReader(transaction) : null);
    }
}
