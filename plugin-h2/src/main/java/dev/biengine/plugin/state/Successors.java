package dev.biengine.plugin.state;

import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.SnapshotAccess;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.h2.engine.IsolationLevel;
import org.h2.engine.SessionLocal;
import org.h2.index.Index;
import org.h2.mvstore.db.MVIndex;
import org.h2.mvstore.tx.Transaction;
import org.h2.table.Table;

/**
 * The tables that have replaced others since a session's last statement. A transaction that took its snapshot of all
 * tables while one of them was being built would find it empty.
 */
public final class Successors {
    private final SessionLocal session;
    private final Queue<Table> tables = new ConcurrentLinkedQueue<>();

    Successors(SessionLocal session) {
        this.session = session;
    }

    /** From any thread. */
    void add(Table table) {
        IsolationLevel level = session.getIsolationLevel();
        if (level == IsolationLevel.SNAPSHOT || level == IsolationLevel.SERIALIZABLE) {
            tables.removeIf(earlier -> !earlier.isValid());
            tables.add(table);
        }
    }

    /** Before a statement starts. H2 then treats them like tables that were created after the snapshot. */
    public void dropFromSnapshot() {
        for (Table table = tables.poll(); table != null; table = tables.poll()) {
            Transaction transaction = session.getTransaction();
            if (table.isValid() && transaction.hasStatementDependencies()) {
                for (Index index : ReleaseAccess.indexes(table)) {
                    if (index instanceof MVIndex<?, ?> tree) {
                        SnapshotAccess.dropSnapshot(transaction.openMapX(tree.getMVMap()));
                    }
                }
            }
        }
    }
}
