package dev.biengine.plugin.choice;

import dev.biengine.plugin.choice.Outline.Source;
import dev.biengine.plugin.choice.Restriction.Kind;
import dev.biengine.plugin.choice.Work.Basis;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** Finds H2's cheapest way to read a stored table, from the values that are bound now. */
final class TableReads {
    /** How much of an index a range takes, and how long a list is, where only the running query can tell. */
    private static final double UNKNOWN_RANGE_SHARE = 0.1;

    private static final double UNKNOWN_LIST_LENGTH = 10;
    private static final int LIST_SAMPLES = 4;

    private final SessionLocal session;
    private final Function<Outline, Work> subqueries;
    private boolean readBounds;

    TableReads(SessionLocal session, Function<Outline, Work> subqueries) {
        this.session = session;
        this.subqueries = subqueries;
    }

    /** Whether an answer depended on the ends of a range or the length of a list. */
    boolean readBounds() {
        return readBounds;
    }

    Access cheapest(Source source, List<Restriction> restrictions) {
        for (IndexRanges index : source.indexes()) {
            int columns = equalColumns(index, restrictions);
            if (index.isUnique(columns)) {
                return new Access(read(index, 1, 1, Basis.KEYS), index, served(index, columns, restrictions));
            }
        }
        double size = (double) source.table().getRowCountApproximation(session);
        Access best = new Access(new Work(size * Work.SCAN_NANOS, size, Basis.COUNTS), null, 0);
        for (IndexRanges index : source.indexes()) {
            Access access = byIndex(index, restrictions, size);
            // H2 takes any index that applies over a scan.
            if (access != null
                    && (best.index() == null
                            || access.work().nanos() < best.work().nanos())) {
                best = access;
            }
        }
        return best;
    }

    private @Nullable Access byIndex(IndexRanges index, List<Restriction> restrictions, double size) {
        int columns = equalColumns(index, restrictions);
        Restriction list = columns == 0 ? find(restrictions, index.column(0), Kind.IN) : null;
        if (list != null) {
            return new Access(byList(index, list, size), index, list.condition());
        }
        boolean hasNext = columns < index.width();
        Restriction low = hasNext ? find(restrictions, index.column(columns), Kind.LOWER) : null;
        Restriction high = hasNext ? find(restrictions, index.column(columns), Kind.UPPER) : null;
        if (columns == 0 && low == null && high == null) {
            return null;
        }
        long served = served(index, columns, restrictions)
                | (low == null ? 0 : low.condition())
                | (high == null ? 0 : high.condition());
        List<Value> prefix = new ArrayList<>(columns);
        for (int i = 0; i < columns; i++) {
            Value value = valueOf(find(restrictions, index.column(i), Kind.EQUAL));
            if (value == null) {
                double share = low == null && high == null ? 1 : UNKNOWN_RANGE_SHARE;
                return new Access(read(index, 1, index.rowsPerKey(columns) * share, Basis.GUESS), index, served);
            }
            prefix.add(value);
        }
        Value lowValue = valueOf(low);
        Value highValue = valueOf(high);
        readBounds |= lowValue != null || highValue != null;
        double rows = index.count(prefix, lowValue, highValue);
        boolean known = (low == null || lowValue != null) && (high == null || highValue != null);
        Work work =
                known ? read(index, 1, rows, Basis.COUNTS) : read(index, 1, rows * UNKNOWN_RANGE_SHARE, Basis.GUESS);
        return new Access(work, index, served);
    }

    private Work byList(IndexRanges index, Restriction list, double size) {
        List<Expression> values = list.values();
        if (values == null) {
            double length = list.list() == null
                    ? UNKNOWN_LIST_LENGTH
                    : subqueries.apply(list.list()).rows();
            return read(index, length, Math.min(size, length * index.rowsPerKey(1)), Basis.GUESS);
        }
        readBounds = true;
        int length = values.size();
        if (index.isUnique(1) || length == 0) {
            return read(index, length, length, Basis.COUNTS);
        }
        int samples = Math.min(length, LIST_SAMPLES);
        double rows = 0;
        for (int i = 0; i < samples; i++) {
            rows += index.count(List.of(values.get(i * (length / samples)).getValue(session)), null, null);
        }
        return read(
                index, length, Math.min(size, rows * length / samples), samples == length ? Basis.COUNTS : Basis.GUESS);
    }

    private static Work read(IndexRanges index, double seeks, double rows, Basis basis) {
        return new Work(
                seeks * Work.SEEK_NANOS + rows * (index.holdsRows() ? Work.SCAN_NANOS : Work.SEEK_NANOS), rows, basis);
    }

    private @Nullable Value valueOf(@Nullable Restriction restriction) {
        List<Expression> values = restriction == null ? null : restriction.values();
        return values == null ? null : values.get(0).getValue(session);
    }

    private static int equalColumns(IndexRanges index, List<Restriction> restrictions) {
        int columns = 0;
        while (columns < index.width() && find(restrictions, index.column(columns), Kind.EQUAL) != null) {
            columns++;
        }
        return columns;
    }

    private static long served(IndexRanges index, int columns, List<Restriction> restrictions) {
        long served = 0;
        for (int i = 0; i < columns; i++) {
            served |= Objects.requireNonNull(find(restrictions, index.column(i), Kind.EQUAL))
                    .condition();
        }
        return served;
    }

    private static @Nullable Restriction find(List<Restriction> restrictions, int column, Kind kind) {
        for (int i = 0; i < restrictions.size(); i++) {
            Restriction restriction = restrictions.get(i);
            if (restriction.column() == column && restriction.kind() == kind) {
                return restriction;
            }
        }
        return null;
    }
}
