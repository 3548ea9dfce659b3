package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import org.h2.engine.Database;
import org.h2.engine.IsolationLevel;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.mvstore.tx.Transaction;
import org.h2.mvstore.tx.TransactionStore;

/**
 * A session of our own that reads committed rows and cannot write. H2 knows neither it nor its transaction: an ordinary
 * one takes a slot, and H2 writes to its store whenever more slots are in use than ever before. Resolved on first use.
 */
public final class ReadingSession implements AutoCloseable {
    /** H2 numbers its transactions from 1. */
    private static final int NO_SLOT = 0;

    private static final VarHandle TRANSACTION = Members.field(SessionLocal.class, "transaction", Transaction.class);
    private static final MethodHandle NEW_TRANSACTION = Members.constructor(
            Transaction.class,
            TransactionStore.class,
            int.class,
            long.class,
            int.class,
            String.class,
            long.class,
            int.class,
            int.class,
            IsolationLevel.class,
            TransactionStore.RollbackListener.class);

    private final SessionLocal session;

    public ReadingSession(Database database, User user) {
        session = new SessionLocal(database, user, 0);
        // A function that H2 calls while it compiles may run statements, which must not end the transaction.
        session.setAutoCommit(false);
        session.setCommitOrRollbackDisabled(true);
        try {
            TRANSACTION.set(session, (Transaction) NEW_TRANSACTION.invoke(
                    database.getStore().getTransactionStore(),
                    NO_SLOT,
                    0L,
                    Transaction.STATUS_OPEN,
                    null,
                    0L,
                    session.getLockTimeout(),
                    session.getId(),
                    IsolationLevel.READ_COMMITTED,
                    session));
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Not to be committed or closed: closing could close the database. */
    public SessionLocal session() {
        return session;
    }

    /** Ends its statement, and releases its locks. */
    @Override
    public void close() {
        session.endStatement();
        TRANSACTION.set(session, (Transaction) null);
        session.setCommitOrRollbackDisabled(false);
        session.commit(true);
    }
}
