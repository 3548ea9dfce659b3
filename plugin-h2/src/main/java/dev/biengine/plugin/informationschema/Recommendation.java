package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.array;
import static dev.biengine.plugin.informationschema.Field.fraction;
import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.text;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Pool;
import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import dev.biengine.plugin.workload.ColumnUse;
import dev.biengine.plugin.workload.TableSizes;
import dev.biengine.plugin.workload.TableUse;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.db.MVTable;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * The one row of {@code BI_RECOMMENDATIONS}, from the tables that its reader may read.
 *
 * @param neededBytes what the columns in use take
 * @param observed false if no query has been seen yet, and all columns of the eligible tables count
 * @param limit what stands in the workload's way; null if nothing does
 */
record Recommendation(
        BigDecimal sizeGb,
        List<TablePath> preferredTables,
        long neededBytes,
        boolean observed,
        @Nullable Limit limit) {
    /** For the error of estimates, for sort ranks and for the old chunks of tables that are being written. */
    private static final double HEADROOM = 1.5;

    private static final BigDecimal BYTES_PER_GIB = BigDecimal.valueOf(1L << 30);
    private static final BigDecimal MIN_SIZE_GB = new BigDecimal("0.01");

    static List<Field<Recommendation>> columns() {
        return List.of(
                fraction("SIZE_GB", row -> row.sizeGb().doubleValue()),
                array(Recommendation::preferredTables, text("PREFERRED_TABLES", TablePath::text)),
                text("ALTER_STATEMENT", Recommendation::statement),
                number("NEEDED_BYTES", Recommendation::neededBytes),
                text("BASIS", row -> row.observed() ? "WORKLOAD" : "ALL_COLUMNS"),
                text(
                        "LIMIT_MET",
                        row -> row.limit() == null ? null : row.limit().name()),
                text("ADVICE", row -> row.limit() == null ? null : adviceOn(row.limit())));
    }

    static Stream<Recommendation> rows(SessionLocal reader, DatabaseState state) {
        Reservation current = state.reservation();
        boolean admin = reader.getUser().isAdmin();
        List<Table> used = new ArrayList<>();
        long bytes = 0;
        for (TableUse use : state.workload().usedTables()) {
            MVTable table = use.table().find(reader.getDatabase());
            if (table != null && reader.getUser().hasTableRight(table, Right.SELECT)) {
                used.add(table);
                bytes += bytesOf(use, TableSizes.estimate(table, table.getRowCountApproximation(reader)), admin);
            }
        }
        Accelerator accelerator = state.accelerator();
        if (used.isEmpty()) {
            bytes = StorageViews.readableTables(reader)
                    .filter(current::isEligible)
                    .mapToLong(table -> TableSizes.estimate(table, table.getRowCountApproximation(reader))
                            .physicalBytes())
                    .sum();
        } else if (admin && accelerator != null) {
            bytes += accelerator.derivedBytes();
        }
        // Who sees only a part of the workload must not take anything away from the rest.
        long size = Math.max(Math.round(bytes * HEADROOM), admin ? 0 : current.sizeBytes());
        boolean keepsAllEligible =
                used.isEmpty() || (!admin && current.preferredTables().isEmpty());
        List<TablePath> list = keepsAllEligible ? current.preferredTables() : listOf(used, current, reader);
        Limit limit = bytes > MemoryGovernor.shared().limit(Pool.CACHE_OFF_HEAP)
                ? Limit.MACHINE
                : admin && accelerator != null ? accelerator.limitsMet().latestCostly() : null;
        return Stream.of(new Recommendation(inGibibytes(size), list, bytes, !used.isEmpty(), limit));
    }

    private static String adviceOn(Limit limit) {
        return switch (limit) {
            case RESERVATION -> "Queries have not fitted in the reservation. Run the ALTER statement";
            case HEAP -> "Queries have not fitted in the Java heap, which no reservation mends. Raise -Xmx";
            case MACHINE ->
                "The caches do not fit in the memory beside the Java heap, which no reservation mends. Add memory, lower -Xmx or prefer fewer tables";
        };
    }

    /**
     * The larger of measure and estimate: the table may have grown, and a query that was kept out measured nothing.
     * Measures are for admins, since they may be of an earlier table of that name.
     */
    private static long bytesOf(TableUse use, TableSizes sizes, boolean admin) {
        long bytes = sizes.manifestBytes();
        for (Map.Entry<String, ColumnUse> column : use.columns().entrySet()) {
            long estimate = sizes.columnBytes().getOrDefault(column.getKey(), 0L);
            bytes += admin ? column.getValue().bytes(estimate) : estimate;
        }
        return bytes;
    }

    /**
     * The present entries, which cost nothing while they are not used, and those that the used tables and their
     * materialized views lack. Empty if one of the tables cannot be listed.
     */
    private static List<TablePath> listOf(List<Table> used, Reservation current, SessionLocal reader) {
        List<TableName> names = used.stream().map(TableName::of).toList();
        Stream<Table> views = MaterializedView.allOf(reader.getDatabase()).stream()
                .map(MaterializedView::view)
                .filter(view -> !view.isInvalid()
                        && reader.getUser().hasTableRight(view, Right.SELECT)
                        && names.containsAll(TableName.usedBy(view.getQuery())))
                .map(Table.class::cast);
        List<TablePath> list = new ArrayList<>(current.preferredTables());
        for (Table table : Stream.concat(used.stream(), views)
                .sorted(Comparator.comparing(TableName::of, TableName.ORDER))
                .toList()) {
            if (!current.isPreferred(table)) {
                Optional<TablePath> path = TablePaths.pathOf(table);
                if (path.isEmpty()) {
                    return List.of();
                }
                list.add(path.get());
            }
        }
        return list.stream().distinct().toList();
    }

    private static BigDecimal inGibibytes(long bytes) {
        return BigDecimal.valueOf(bytes)
                .divide(BYTES_PER_GIB, new MathContext(2, RoundingMode.UP))
                .max(MIN_SIZE_GB);
    }

    private String statement() {
        return "ALTER BI_CAPACITY SET OPTIONS (size_gb = %s, preferred_tables = [%s])"
                .formatted(
                        sizeGb.stripTrailingZeros().toPlainString(),
                        preferredTables.stream()
                                .map(path -> literal(path.text()))
                                .collect(Collectors.joining(", ")));
    }

    /** A GoogleSQL string with no quote inside, since a tool that cuts a script into statements goes by H2's rules. */
    private static String literal(String text) {
        return text.codePoints()
                .mapToObj(character -> character == '\'' || character == '\\' || Character.isISOControl(character)
                        ? "\\x%02x".formatted(character)
                        : Character.toString(character))
                .collect(Collectors.joining("", "'", "'"));
    }
}
