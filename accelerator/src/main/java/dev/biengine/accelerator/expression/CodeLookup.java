package dev.biengine.accelerator.expression;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.dictionary.CodeTable;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;

/** Looks codes up in a {@link CodeTable}. */
public final class CodeLookup extends Expression {
    /** A shorter table is copied, since the engine knows most about a {@link Gather}. */
    private static final int MAX_COPIED_ENTRIES = 1 << 14;

    private final CodeTable table;
    private final boolean negativeIsNull;

    private CodeLookup(Domain domain, Expression codes, CodeTable table, boolean negativeIsNull) {
        super(domain, codes);
        this.table = table;
        this.negativeIsNull = negativeIsNull;
    }

    public static Expression ofNumbers(Expression codes, CodeTable table, QueryMemory memory) {
        return of(Domain.ofNumbers(table.min(), table.max(), codes.domain().nullable()), codes, table, false, memory);
    }

    /** The table holds codes of its own results, and a negative number for NULL. */
    public static Expression ofResults(ValueType type, Expression codes, CodeTable table, QueryMemory memory) {
        Codec codec = new Codec.Coded(requireNonNull(table.results()));
        boolean nullable = codes.domain().nullable() || table.min() < 0;
        return of(new Domain(type, codec, 0, table.max(), nullable), codes, table, true, memory);
    }

    private static Expression of(
            Domain result, Expression codes, CodeTable table, boolean negativeIsNull, QueryMemory memory) {
        Domain domain = codes.domain();
        if (domain.width() > MAX_COPIED_ENTRIES) {
            return new CodeLookup(result, codes, table, negativeIsNull);
        }
        memory.reserve(Long.BYTES * domain.width());
        long[] numbers = new long[(int) domain.width()];
        boolean[] nulls = new boolean[numbers.length];
        // The bounds of a column that is all NULL may lie outside its empty dictionary.
        for (int i = 0; i < numbers.length && domain.min() + i < table.size(); i++) {
            numbers[i] = table.get(domain.min() + i);
            nulls[i] = negativeIsNull && numbers[i] < 0;
        }
        return new Gather(codes, domain.min(), Column.of(result.type(), result.codec(), numbers, nulls));
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Vector in = frame.get(operands().get(0));
        long[] codes = in.values();
        boolean[] missing = in.nulls();
        long[] numbers = out.values();
        int count = frame.count();
        for (int i = 0; i < count; i++) {
            numbers[i] = missing != null && missing[i] ? -1 : table.get(codes[i]);
        }
        if (negativeIsNull && table.min() < 0) {
            boolean[] nulls = out.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = numbers[i] < 0;
            }
            Nulls.dropIfEmpty(out, count);
        } else {
            out.shareNulls(missing);
        }
        return out;
    }
}
