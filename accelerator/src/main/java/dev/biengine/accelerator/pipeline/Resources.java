package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Slots;
import dev.biengine.accelerator.expression.Unrepresentable;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What all the pipelines of one statement share.
 *
 * @param scanned the slices that any of them has run over
 * @param cautious whether kernels must avoid the forms in which a result may be {@link Unrepresentable}
 * @param exactSums whether sums of floats must have all of the host's digits
 */
public record Resources(
        StatementContext statement,
        QueryMemory memory,
        Slots slots,
        Set<Slice> scanned,
        boolean cautious,
        boolean exactSums) {

    public Resources(StatementContext statement, QueryMemory memory, boolean cautious, boolean exactSums) {
        this(
                statement,
                memory,
                new Slots(),
                Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>())),
                cautious,
                exactSums);
    }

    /** The same, for work whose results go with one stage. */
    public Resources in(QueryMemory stage) {
        return new Resources(statement, stage, slots, scanned, cautious, exactSums);
    }

    /** Throws {@link ArithmeticException} if a kernel must not count on its results fitting. */
    public void takeAChance() {
        if (cautious) {
            throw new ArithmeticException("A result has not fitted");
        }
    }

    public int batchRows() {
        return statement.settings().batchRows();
    }

    /** A frame for batches out of at most this many rows. */
    public Frame newFrame(double maxRows) {
        return newFrame(maxRows, memory);
    }

    Frame newFrame(double maxRows, QueryMemory stage) {
        return new Frame(slots, (int) Math.max(1, Math.min(maxRows, batchRows())), stage);
    }

    /** A column of many host values, of which null is NULL. They are asked for in order. */
    public Column encode(ValueType type, int count, IntFunction<@Nullable Object> valueOfRow) {
        memory.reserve((long) Values.BYTES_PER_HOST_VALUE * count);
        Cancellation sparing = statement.sparingCancellation();
        @Nullable Object[] values = new Object[count];
        for (int row = 0; row < count; row++) {
            sparing.check();
            values[row] = reserved(type, valueOfRow.apply(row));
        }
        Column column = Values.encode(type, values, statement::checkCancelled);
        long kept = column.domain().codec() instanceof Codec.Coded coded
                ? coded.dictionary().size()
                : 0;
        memory.release(Values.BYTES_PER_HOST_VALUE * (count - kept) - (long) Long.BYTES * count);
        return column;
    }

    /** Counts the contents of a value that will be kept, such as a list that grows from row to row. */
    public @Nullable Object reserved(ValueType type, @Nullable Object value) {
        long bytes = value == null ? 0 : type.contentBytes(value);
        if (bytes > 0) {
            memory.reserve(bytes);
        }
        return value;
    }
}
