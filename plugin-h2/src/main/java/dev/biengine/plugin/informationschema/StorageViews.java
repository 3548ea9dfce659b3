package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.text;

import dev.biengine.parser.statement.Layout;
import dev.biengine.parser.statement.ObjectName;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.reservation.CapacityTable;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.Layouts;
import dev.biengine.plugin.workload.TableSizes;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.db.MVTable;
import org.h2.result.ResultInterface;
import org.h2.table.Table;
import org.h2.util.HasSQL;
import org.jspecify.annotations.Nullable;

/** The columns and rows of {@code TABLE_STORAGE}. */
final class StorageViews {
    /** A table whose sizes are estimated when a query first reads one of them. */
    static final class Entry {
        private final SessionLocal reader;
        private final MVTable table;
        private @Nullable TableSizes sizes;

        Entry(SessionLocal reader, MVTable table) {
            this.reader = reader;
            this.table = table;
        }

        TableSizes sizes() {
            if (sizes == null) {
                sizes = TableSizes.estimate(table, table.getRowCountApproximation(reader));
            }
            return sizes;
        }

        /** NULL has a partition of its own. Null if reading the table would fire a trigger. */
        @Nullable
        Long partitions() {
            Layout layout = Layouts.of(table, reader);
            Layout.Partitioning partitioning = layout == null ? null : layout.partitioning();
            if (partitioning == null) {
                return 0L;
            }
            if (!Inspection.ofTable(table).allows(Safety.UNASKED)) {
                return null;
            }
            String bucket = partitioning.bucket().formatted(ObjectName.quote(partitioning.column()));
            try (ResultInterface buckets = reader.prepare(
                            "SELECT DISTINCT " + bucket + " FROM " + table.getSQL(HasSQL.DEFAULT_SQL_FLAGS),
                            false,
                            true,
                            null)
                    .query(0)) {
                long count = 0;
                while (buckets.next()) {
                    count++;
                }
                return count;
            }
        }
    }

    private StorageViews() {}

    static List<Field<Entry>> columns(Database database) {
        return List.of(
                SystemViews.projectId(database),
                SystemViews.projectNumber(),
                SystemViews.tableCatalog(database),
                text("TABLE_SCHEMA", entry -> entry.table.getSchema().getName()),
                text("TABLE_NAME", entry -> entry.table.getName()),
                number("TOTAL_ROWS", entry -> entry.table.getRowCount(entry.reader)),
                number("TOTAL_PARTITIONS", Entry::partitions),
                number("TOTAL_LOGICAL_BYTES", entry -> entry.sizes().logicalBytes()),
                number("TOTAL_PHYSICAL_BYTES", entry -> entry.sizes().physicalBytes()),
                text("TABLE_TYPE", entry -> "BASE TABLE"));
    }

    static Stream<Entry> rows(SessionLocal reader, DatabaseState state) {
        return readableTables(reader).map(table -> new Entry(reader, table));
    }

    /** Sizes say something of the values, so they are for those who may read these. */
    static Stream<MVTable> readableTables(SessionLocal reader) {
        Table reservation = CapacityTable.find(reader.getDatabase());
        return reader.getDatabase().getAllTablesAndViews().stream()
                .filter(table -> table instanceof MVTable && !table.isTemporary() && table.getId() > 0)
                .filter(table -> !table.equals(reservation) && reader.getUser().hasTableRight(table, Right.SELECT))
                .sorted(Comparator.comparing(TableName::of, TableName.ORDER))
                .map(MVTable.class::cast);
    }
}
