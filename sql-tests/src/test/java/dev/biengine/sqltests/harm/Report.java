package dev.biengine.sqltests.harm;

import java.io.Serializable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query with one right answer, but for the order of its rows where it has no ORDER BY at its end.
 *
 * @param keptRows how many rows it reads if it is of a kind for which H2 keeps them all on the heap
 */
record Report(Kind kind, int keptRows) implements Serializable {
    enum Kind {
        WIDE_SUMS,
        LATEST_UUID,
        LATEST_TEXT,
        ZONED_MONTHS,
        STAR_JOIN,
        SELF_JOIN,
        TOP_ROWS,
        NEAR_UNIQUE_GROUPS,
        DISTINCT_COUNTS,
        DISTINCT_ROWS,
        WINDOW,
        SORT,
        LARGE_RESULT;

        boolean suits(Tables tables) {
            return switch (this) {
                case LATEST_UUID -> tables.uuids();
                case LATEST_TEXT -> tables.textLength() > 0;
                case ZONED_MONTHS -> tables.zoned();
                default -> true;
            };
        }
    }

    boolean isOrdered() {
        return kind == Kind.SORT || kind == Kind.TOP_ROWS;
    }

    String sql(Tables tables, int table) {
        String facts = Tables.name(table);
        String kept = keptRows < tables.rows() ? facts + " WHERE id <= " + keptRows : facts;
        String key = tables.uuids() ? "token" : tables.textLength() > 0 ? "note" : "customer";
        return switch (kind) {
            case WIDE_SUMS ->
                IntStream.range(0, tables.measures())
                        .mapToObj(i -> "SUM(m" + i + ")")
                        .collect(Collectors.joining(", ", "SELECT ", " FROM " + facts));
            case LATEST_UUID -> "SELECT store, MAX(token) FROM " + facts + " GROUP BY store";
            case LATEST_TEXT -> "SELECT store, MAX(note), SUM(LENGTH(note)) FROM " + facts + " GROUP BY store";
            case ZONED_MONTHS ->
                "SELECT EXTRACT(MONTH FROM sold) m, MIN(sold), SUM(amount) FROM " + facts + " GROUP BY m";
            case STAR_JOIN ->
                "SELECT region, COUNT(*), SUM(amount) FROM %s f LEFT JOIN stores s ON s.store = f.store GROUP BY region"
                        .formatted(facts);
            case SELF_JOIN ->
                "SELECT a.store, SUM(b.amount), MAX(b.%s) FROM %s a JOIN %2$s b ON b.id = a.id + a.m0 GROUP BY a.store"
                        .formatted(key, facts);
            case TOP_ROWS -> "SELECT id, %s FROM %s ORDER BY 2 DESC, id LIMIT 100".formatted(key, facts);
            case NEAR_UNIQUE_GROUPS -> "SELECT customer, COUNT(*), SUM(amount) FROM " + kept + " GROUP BY customer";
            case DISTINCT_COUNTS ->
                "SELECT store, COUNT(DISTINCT %s), COUNT(DISTINCT amount) FROM %s GROUP BY store".formatted(key, kept);
            case DISTINCT_ROWS -> "SELECT DISTINCT %s, m0 FROM %s".formatted(key, kept);
            case WINDOW -> "SELECT id, SUM(amount) OVER (PARTITION BY store ORDER BY customer, id) FROM " + kept;
            case SORT -> "SELECT id, amount, %s FROM %s ORDER BY amount, 3, id".formatted(key, kept);
            case LARGE_RESULT -> "SELECT * EXCEPT (visits) FROM " + kept;
        };
    }

    @Override
    public String toString() {
        return kind + "/" + keptRows;
    }
}
