package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's current batch. A batch is a list of source rows, and columns are decoded only when an expression asks
 * for them: dropping a row costs nothing for the columns that nobody has read yet.
 */
public final class Frame {
    /** A small host value and the reference to it. */
    private static final int BYTES_PER_BOXED_ROW = 64;

    private static final class Slot {
        final Expression expression;
        final Vector own;
        Vector current;
        long batch = -1;

        @Nullable
        Object state;

        Slot(Expression expression, Vector own) {
            this.expression = expression;
            this.own = own;
            current = own;
        }
    }

    /** A copy of a batch, from which a join makes several. */
    public final class Copy {
        private final int[] savedRows = new int[capacity];
        private final List<Slot> savedSlots = new ArrayList<>();
        private final List<Vector> savedVectors = new ArrayList<>();

        private Copy() {}

        public void save() {
            System.arraycopy(rows(), 0, savedRows, 0, count);
            savedSlots.clear();
            for (Slot slot : carried) {
                if (savedVectors.size() == savedSlots.size()) {
                    savedVectors.add(newVector(slot.expression));
                }
                move(slot.expression, slot.own, identity(), count, savedVectors.get(savedSlots.size()));
                savedSlots.add(slot);
            }
        }

        /** Makes the batch the listed rows of the saved one. */
        public void restore(int[] positions, int size) {
            begin(size);
            dense = false;
            for (int i = 0; i < size; i++) {
                rows[i] = savedRows[positions[i]];
            }
            for (int i = 0; i < savedSlots.size(); i++) {
                Slot slot = savedSlots.get(i);
                move(slot.expression, savedVectors.get(i), positions, size, carry(slot));
            }
        }
    }

    private final Slots numbering;
    private final QueryMemory memory;
    private final int capacity;
    private final int[] rows;
    private final Arena arena;
    private final List<Slot> carried = new ArrayList<>();
    private @Nullable Slot[] slots = new Slot[0];
    private int @Nullable [] identity;
    private ColumnChunk[] chunks = new ColumnChunk[0];
    private long batch;
    private int morsel;
    private int count;
    private int firstRow;
    private boolean dense;

    public Frame(Slots numbering, int capacity, QueryMemory memory) {
        this.memory = memory;
        this.numbering = numbering;
        this.capacity = capacity;
        rows = new int[capacity];
        arena = new Arena(memory::reserve);
    }

    /** Has the bytes of the current batch. */
    public Arena arena() {
        return arena;
    }

    /** Another frame for the same thread. */
    public Frame newSibling() {
        return new Frame(numbering, capacity, memory);
    }

    public int capacity() {
        return capacity;
    }

    public int count() {
        return count;
    }

    /** The number of the piece of work that this batch belongs to. Morsels are numbered in the source's order. */
    public int morsel() {
        return morsel;
    }

    public void enter(int morselNumber, ColumnChunk[] segment) {
        morsel = morselNumber;
        chunks = segment;
    }

    /** Starts a batch of consecutive rows. */
    public void start(int from, int size) {
        begin(size);
        firstRow = from;
        dense = true;
    }

    /** Starts a batch of listed rows. */
    public void start(int[] selected, int size) {
        begin(size);
        System.arraycopy(selected, 0, rows, 0, size);
        dense = false;
    }

    /** Keeps the rows at these ascending positions of the batch. */
    public void retain(int[] positions, int size) {
        if (dense) {
            for (int i = 0; i < size; i++) {
                rows[i] = firstRow + positions[i];
            }
        } else {
            for (int i = 0; i < size; i++) {
                rows[i] = rows[positions[i]];
            }
        }
        dense = false;
        count = size;
        batch++;
        for (Slot slot : carried) {
            move(slot.expression, slot.own, positions, size, slot.own);
            slot.batch = batch;
        }
    }

    public Copy newCopy() {
        return new Copy();
    }

    /** The expression's values for this batch; valid until the batch changes. Do not modify. */
    public Vector get(Expression expression) {
        Slot slot = slot(expression);
        if (slot.batch != batch) {
            slot.current = expression.evaluate(this, slot.own);
            slot.batch = batch;
            if (expression.isCostly()) {
                carried.add(slot);
            }
        }
        return slot.current;
    }

    /** A vector for the caller to fill, which is the expression's value for the rest of this batch. */
    public Vector supply(Expression expression) {
        return carry(slot(expression));
    }

    /** What an expression keeps from batch to batch on this thread. */
    public <T> T state(Expression expression, Class<T> type, Supplier<T> initial) {
        Slot slot = slot(expression);
        if (slot.state == null) {
            slot.state = initial.get();
        }
        return type.cast(slot.state);
    }

    /** For what an expression keeps as long as this frame. */
    QueryMemory memory() {
        return memory;
    }

    void countHostCalls(HostFunction function, int calls) {
        numbering.hostCalls().add(function, calls);
    }

    boolean isInSegment() {
        return chunks.length > 0;
    }

    ColumnChunk chunk(int index) {
        return chunks[index];
    }

    /** Whether the batch is the {@link #count} rows from {@link #firstRow}. */
    boolean isDense() {
        return dense;
    }

    int firstRow() {
        return firstRow;
    }

    int[] rows() {
        if (dense) {
            for (int i = 0; i < count; i++) {
                rows[i] = firstRow + i;
            }
        }
        return rows;
    }

    private void begin(int size) {
        count = size;
        batch++;
        carried.clear();
        arena.clear();
    }

    private Vector carry(Slot slot) {
        slot.current = slot.own;
        slot.batch = batch;
        carried.add(slot);
        return slot.own;
    }

    private Slot slot(Expression expression) {
        int number = expression.slot;
        Slot slot = number >= 0 && number < slots.length ? slots[number] : null;
        return slot != null ? slot : newSlot(expression);
    }

    private Slot newSlot(Expression expression) {
        int number = numbering.assign(expression);
        if (number >= slots.length) {
            slots = Arrays.copyOf(slots, number * 2 + 16);
        }
        Slot slot = new Slot(expression, newVector(expression));
        slots[number] = slot;
        return slot;
    }

    private Vector newVector(Expression expression) {
        memory.reserve((long) capacity * (Long.BYTES + 1 + (expression.domain().isBoxed() ? BYTES_PER_BOXED_ROW : 0)));
        return new Vector(capacity);
    }

    private int[] identity() {
        if (identity == null) {
            identity = new int[capacity];
            Arrays.setAll(identity, position -> position);
        }
        return identity;
    }

    private static void move(Expression expression, Vector from, int[] positions, int size, Vector to) {
        if (expression.domain().isBoxed()) {
            @Nullable Object[] source = from.objects();
            @Nullable Object[] target = to.objects();
            for (int i = 0; i < size; i++) {
                target[i] = source[positions[i]];
            }
        } else {
            long[] source = from.values();
            long[] target = to.values();
            for (int i = 0; i < size; i++) {
                target[i] = source[positions[i]];
            }
        }
        Nulls.gather(from.nulls(), positions, size, to);
    }
}
