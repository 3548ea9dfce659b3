package dev.biengine.sqltests.harm;

import dev.biengine.tools.Sql;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What each database holds: tables {@code facts0}, {@code facts1} and so on with the same rows, and {@code stores}.
 *
 * @param measures how many INT columns there are, from {@code m0} on
 * @param textLength of the unique column {@code note}; 0 for none
 */
record Tables(int count, int rows, int measures, boolean uuids, int textLength, boolean zoned) implements Serializable {
    private static final int STORES = 50;
    /** Keeps H2's undo log small. */
    private static final int ROWS_PER_COMMIT = 2_000;

    private record Column(String definition, String value) {}

    static String name(int table) {
        return "facts" + table;
    }

    Tables withRows(int newRows) {
        return new Tables(count, newRows, measures, uuids, textLength, zoned);
    }

    /** About what H2 takes to hold a row on the heap. */
    int rowBytes() {
        return 150 + 4 * measures + (uuids ? 36 : 0) + (textLength > 0 ? 64 + textLength : 0) + (zoned ? 36 : 0);
    }

    void create(Connection connection) throws SQLException {
        Sql.execute(connection, """
                CREATE TABLE stores(store INT PRIMARY KEY, region VARCHAR(9))
                AS SELECT x, 'region ' || MOD(x, 7) FROM SYSTEM_RANGE(0, %d)""".formatted(STORES - 1));
        String definitions = columns().stream().map(Column::definition).collect(Collectors.joining(", "));
        for (int table = 0; table < count; table++) {
            Sql.execute(connection, "CREATE TABLE " + name(table) + "(" + definitions + ")");
            for (int first = 1; first <= rows; first += ROWS_PER_COMMIT) {
                int last = Math.min(rows, first + ROWS_PER_COMMIT - 1);
                // Copying is quicker than computing.
                Sql.execute(
                        connection,
                        table == 0
                                ? insert(table, first, last)
                                : "INSERT INTO %s DIRECT SELECT * FROM %s WHERE id BETWEEN %d AND %d"
                                        .formatted(name(table), name(0), first, last));
            }
        }
    }

    /** A row's values depend on its key alone. */
    String insert(int table, int firstKey, int lastKey) {
        return "INSERT INTO %s DIRECT SELECT %s FROM SYSTEM_RANGE(%d, %d)"
                .formatted(
                        name(table),
                        columns().stream().map(Column::value).collect(Collectors.joining(", ")),
                        firstKey,
                        lastKey);
    }

    private List<Column> columns() {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("id BIGINT PRIMARY KEY", "x"),
                new Column("store INT", "MOD(x, " + STORES + ")"),
                new Column("customer BIGINT", "MOD(x * 7919, " + (rows - rows / 10) + ") * 10000000019"),
                new Column("amount DECIMAL(9, 2)", "MOD(x * 31, 9973) * 0.01"),
                new Column("visits INT", "0")));
        for (int i = 0; i < measures; i++) {
            // H2 shares the values below 128, so a wide row is as small on the heap as it can be.
            columns.add(new Column("m" + i + " INT", "MOD(x, " + (127 - i) + ")"));
        }
        if (uuids) {
            columns.add(new Column(
                    "token UUID", "CAST(CAST(x * 2654435761 AS BINARY(8)) || CAST(x AS BINARY(8)) AS UUID)"));
        }
        if (textLength > 0) {
            columns.add(new Column("note VARCHAR", "RPAD(x * 48271 || ' ', " + textLength + ", 'lorem ipsum ')"));
        }
        if (zoned) {
            columns.add(new Column(
                    "sold TIMESTAMP WITH TIME ZONE",
                    "DATEADD(SECOND, x * 97, TIMESTAMP WITH TIME ZONE '2024-01-01 00:00:00+02')"));
        }
        return columns;
    }
}
