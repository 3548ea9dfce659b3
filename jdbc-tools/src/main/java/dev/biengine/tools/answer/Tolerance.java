package dev.biengine.tools.answer;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How closely two values must agree. */
public enum Tolerance {
    /** The same class, value and scale. */
    EXACT,
    /** Exact, but for floating-point columns, which agree to 12 digits. For queries that aggregate in floating point. */
    FLOATING_AGGREGATES,
    /** For another database's answer, whose types and rounding are its own: numbers agree to 6 digits, and offsets may differ. */
    OTHER_ENGINE;

    boolean isExact(ColumnDescription column) {
        return this == EXACT || (this == FLOATING_AGGREGATES && !column.isFloatingPoint());
    }

    boolean same(ColumnDescription column, @Nullable Object expected, @Nullable Object actual) {
        if (Objects.equals(expected, actual)) {
            return true;
        }
        if (this == OTHER_ENGINE && expected instanceof OffsetDateTime left && actual instanceof OffsetDateTime right) {
            return left.isEqual(right);
        }
        if (isExact(column) || !(expected instanceof Number left) || !(actual instanceof Number right)) {
            return false;
        }
        if (isWhole(left) && isWhole(right)) {
            return this == OTHER_ENGINE && left.toString().equals(right.toString());
        }
        // Relative to at least 1, since a sum that should cancel to zero has no correct digits.
        double magnitude = Math.max(1, Math.abs(left.doubleValue()));
        double allowed = magnitude * (this == OTHER_ENGINE ? 1e-6 : 1e-12);
        return Double.isFinite(magnitude) && Math.abs(left.doubleValue() - right.doubleValue()) <= allowed;
    }

    private static boolean isWhole(Number number) {
        return !(number instanceof Double || number instanceof Float || number instanceof BigDecimal);
    }
}
