package dev.biengine.plugin.translate;

import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Decides in which type two columns are compared. The optimizer and the joins take equality to be transitive, which
 * between types it is not: the number 1 equals both '1' and '01'.
 */
final class ComparisonTypes {
    private ComparisonTypes() {}

    /** The type that H2 converts both sides to; null if they compare consistently as they are. */
    static @Nullable TypeInfo common(TypeInfo left, TypeInfo right) {
        int first = left.getValueType();
        int second = right.getValueType();
        if (first == second
                || first == Value.NULL
                || second == Value.NULL
                || (isExactNumber(first) && isExactNumber(second))
                || (isLocalTime(first) && isLocalTime(second))
                || isIrregular(left, right)) {
            return null;
        }
        int higher = Value.getHigherOrder(first, second);
        if (DataType.isNumericType(higher) && !(DataType.isNumericType(first) && DataType.isNumericType(second))) {
            return TypeInfo.TYPE_DECFLOAT;
        }
        // Trailing spaces do not count between CHAR and VARCHAR, but they do between CHAR and VARCHAR_IGNORECASE.
        boolean ignoresPadding = higher == Value.VARCHAR && (first == Value.CHAR || second == Value.CHAR);
        return TypeInfo.getTypeInfo(ignoresPadding ? Value.CHAR : higher);
    }

    /** Whether only H2's own comparison will do, pair by pair. */
    static boolean isIrregular(TypeInfo left, TypeInfo right) {
        int first = left.getValueType();
        int second = right.getValueType();
        if (first == Value.ENUM || second == Value.ENUM) {
            return !left.equals(right);
        }
        return first != second && (DataType.isBinaryStringType(first) || DataType.isBinaryStringType(second));
    }

    private static boolean isExactNumber(int type) {
        return DataType.isNumericType(type) && type != Value.REAL && type != Value.DOUBLE;
    }

    static boolean isLocalTime(int type) {
        return type == Value.DATE || type == Value.TIMESTAMP;
    }
}
