package dev.biengine.tools.answer;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides whether two answers are the same: metadata, values and scales, and row order as far as it is fixed. */
public final class AnswerComparison {
    private final Answer expected;
    private final Answer actual;
    private final Tolerance tolerance;

    private AnswerComparison(Answer expected, Answer actual, Tolerance tolerance) {
        this.expected = expected;
        this.actual = actual;
        this.tolerance = tolerance;
    }

    /**
     * Describes the first difference, if there is one.
     *
     * @param order asked only if the answers differ row by row
     */
    public static Optional<String> difference(
            Answer expected, Answer actual, Tolerance tolerance, RowOrder.Source order) throws SQLException {
        AnswerComparison comparison = new AnswerComparison(expected, actual, tolerance);
        Optional<String> shape = comparison.differenceInShape();
        if (shape.isPresent()) {
            return shape;
        }
        Optional<String> rowByRow = comparison.differenceInRows(expected.rows(), actual.rows());
        if (rowByRow.isEmpty()) {
            return rowByRow;
        }
        Optional<RowOrder> freedom = order.get();
        return freedom.isPresent() ? comparison.differenceBeyondTies(freedom.get()) : rowByRow;
    }

    private Optional<String> differenceInShape() {
        if (expected.columns().size() != actual.columns().size()) {
            return differ(
                    expected.columns().size() + " columns", actual.columns().size());
        }
        for (int i = 0;
                tolerance != Tolerance.OTHER_ENGINE && i < expected.columns().size();
                i++) {
            if (!expected.columns().get(i).equals(actual.columns().get(i))) {
                return differ(expected.columns().get(i), actual.columns().get(i));
            }
        }
        if (expected.rows().size() != actual.rows().size()) {
            return differ(expected.rows().size() + " rows", actual.rows().size());
        }
        return Optional.empty();
    }

    private Optional<String> differenceInRows(List<List<@Nullable Object>> left, List<List<@Nullable Object>> right) {
        for (int row = 0; row < left.size(); row++) {
            for (int column = 0; column < expected.columns().size(); column++) {
                Object wanted = left.get(row).get(column);
                Object found = right.get(row).get(column);
                if (!tolerance.same(expected.columns().get(column), wanted, found)) {
                    return differ(
                            "in column " + (column + 1) + " " + describe(wanted) + " of row " + left.get(row),
                            describe(found) + " of row " + right.get(row));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> differenceBeyondTies(RowOrder order) {
        List<List<@Nullable Object>> rows = expected.rows();
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (!tie(order, rows.get(end - 1), actual.rows().get(end - 1))) {
                return differ(
                        "at position " + end + " the sort keys of " + rows.get(end - 1),
                        actual.rows().get(end - 1));
            }
            if (end < rows.size() && tie(order, rows.get(start), rows.get(end))) {
                continue;
            }
            boolean cut = (start == 0 && order.cutAtStart()) || (end == rows.size() && order.cutAtEnd());
            if (!cut) {
                Optional<String> difference = differenceInRows(
                        sorted(rows.subList(start, end)), sorted(actual.rows().subList(start, end)));
                if (difference.isPresent()) {
                    return difference;
                }
            }
            start = end;
        }
        return Optional.empty();
    }

    private boolean tie(RowOrder order, List<@Nullable Object> left, List<@Nullable Object> right) {
        return order.keys().stream()
                .allMatch(key -> compare(left.get(key), right.get(key)) == 0
                        || tolerance.same(expected.columns().get(key), left.get(key), right.get(key)));
    }

    /** Sorts by floating-point columns last, so that a last digit does not pair up the wrong rows. */
    private List<List<@Nullable Object>> sorted(List<List<@Nullable Object>> rows) {
        int[] columns = IntStream.range(0, expected.columns().size())
                .boxed()
                .sorted(Comparator.comparing(
                        column -> expected.columns().get(column).isFloatingPoint()
                                || actual.columns().get(column).isFloatingPoint()))
                .mapToInt(Integer::intValue)
                .toArray();
        Comparator<List<@Nullable Object>> byValue = (left, right) -> {
            int sign = 0;
            for (int i = 0; sign == 0 && i < columns.length; i++) {
                sign = compare(left.get(columns[i]), right.get(columns[i]));
            }
            return sign;
        };
        // Equal numbers of different scales differ in their text.
        return rows.stream().sorted(byValue.thenComparing(Object::toString)).toList();
    }

    private static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof Number first && right instanceof Number second) {
            int sign = Double.compare(first.doubleValue(), second.doubleValue());
            boolean exact = !(first instanceof Double
                    || first instanceof Float
                    || second instanceof Double
                    || second instanceof Float);
            return sign == 0 && exact
                    ? new BigDecimal(first.toString()).compareTo(new BigDecimal(second.toString()))
                    : sign;
        }
        return left.toString().compareTo(right.toString());
    }

    private static String describe(@Nullable Object value) {
        return value == null ? "NULL" : value + " (" + value.getClass().getSimpleName() + ")";
    }

    private static Optional<String> differ(Object wanted, Object found) {
        return Optional.of("expected " + wanted + ", but found " + found);
    }
}
