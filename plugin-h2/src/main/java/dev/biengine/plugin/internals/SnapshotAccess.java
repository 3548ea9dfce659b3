package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.h2.mvstore.Page;
import org.h2.mvstore.RootReference;
import org.h2.mvstore.tx.TransactionMap;
import org.h2.mvstore.tx.TransactionStore;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/** What H2's transactions know of which rows a statement sees. */
public final class SnapshotAccess {
    /** An operation id is a transaction's id, followed by this many bits that count its changes. */
    private static final int LOG_ID_BITS = 40;

    private static final boolean USES_BIT_SETS = Release.isBefore("2.5.250");

    private static final Class<?> SNAPSHOT_TYPE = Members.type("org.h2.mvstore.tx.Snapshot");
    private static final VarHandle SNAPSHOT = Members.field(TransactionMap.class, "snapshot", SNAPSHOT_TYPE);
    private static final VarHandle HAS_CHANGES = Members.field(TransactionMap.class, "hasChanges", boolean.class);
    private static final VarHandle SNAPSHOT_ROOT = Members.field(SNAPSHOT_TYPE, "root", RootReference.class);
    private static final VarHandle SNAPSHOT_COMMITTING =
            Members.field(SNAPSHOT_TYPE, "committingTransactions", USES_BIT_SETS ? BitSet.class : long[].class);
    private static final VarHandle STORE_COMMITTING =
            Members.field(TransactionStore.class, "committingTransactions", AtomicReference.class);
    private static final @Nullable VarHandle BITS = USES_BIT_SETS
            ? null
            : Members.field(Members.type("org.h2.mvstore.tx.VersionedBitSet"), "bits", long[].class);

    /**
     * A map at one moment.
     *
     * @param committing the transactions that had committed, but might not have marked all its entries so
     */
    public record MapSnapshot<K, V>(Page<K, VersionedValue<V>> root, Committing committing) {}

    /** Some transactions, in the form that this release keeps them in. */
    public static final class Committing {
        private final Object bits;

        private Committing(Object bits) {
            this.bits = bits;
        }

        /** A new set of their ids. */
        public BitSet ids() {
            // H2 shares its set between threads, and clone() would trim it.
            return BitSet.valueOf(bits instanceof BitSet set ? set.toLongArray() : (long[]) bits);
        }

        /** Whether no transaction has started or ended its commit since these were read. */
        @SuppressWarnings("ReferenceEquality") // H2 makes a new set for each change, which may equal an earlier one.
        public boolean isCurrent(TransactionStore store) {
            return bits == committing(store).bits;
        }
    }

    private SnapshotAccess() {}

    /** The snapshot that H2 holds for the statement or transaction; null if it would take one for each read. */
    @SuppressWarnings("unchecked")
    public static <K, V> @Nullable MapSnapshot<K, V> heldSnapshot(TransactionMap<K, V> map) {
        Object snapshot = SNAPSHOT.get(map);
        if (snapshot == null) {
            return null;
        }
        RootReference<K, VersionedValue<V>> root = (RootReference<K, VersionedValue<V>>) SNAPSHOT_ROOT.get(snapshot);
        return new MapSnapshot<>(root.root, new Committing(SNAPSHOT_COMMITTING.get(snapshot)));
    }

    /** The next statement that names the map takes a new one. */
    public static void dropSnapshot(TransactionMap<?, ?> map) {
        SNAPSHOT.set(map, (Object) null);
    }

    /** The transactions that are committing now. */
    public static Committing committing(TransactionStore store) {
        Object current = Objects.requireNonNull(((AtomicReference<?>) STORE_COMMITTING.get(store)).get());
        return new Committing(BITS == null ? current : BITS.get(current));
    }

    /** Whether the transaction has written or locked rows. Reliable only at the levels that keep their snapshot. */
    public static boolean hasChanges(TransactionMap<?, ?> map) {
        return (boolean) HAS_CHANGES.get(map);
    }

    /** The id of the transaction that wrote an uncommitted entry. */
    public static int writerOf(VersionedValue<?> entry) {
        return (int) (entry.getOperationId() >>> LOG_ID_BITS);
    }
}
