package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.text;
import static dev.biengine.plugin.informationschema.Field.time;

import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.CachedColumn;
import dev.biengine.plugin.state.DatabaseState;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;

/** The columns and rows of {@code BI_CACHE}. */
final class CacheViews {
    private CacheViews() {}

    static List<Field<CachedColumn>> columns() {
        return List.of(
                text("TABLE_SCHEMA", column -> column.table().getSchema().getName()),
                text("TABLE_NAME", column -> column.table().getName()),
                text("COLUMN_NAME", CachedColumn::name),
                text("ENCODING", CachedColumn::encoding),
                number("CACHED_ROWS", CachedColumn::rows),
                number("CACHED_BYTES", CachedColumn::bytes),
                number("HITS", CachedColumn::hits),
                time("LAST_USED", CachedColumn::lastUsed));
    }

    static Stream<CachedColumn> rows(SessionLocal reader, DatabaseState state) {
        Accelerator accelerator = state.accelerator();
        return Stream.ofNullable(accelerator)
                .flatMap(active -> active.cachedColumns().stream())
                .filter(column -> mayRead(reader, column.table()))
                .sorted(Comparator.comparing(column -> TableName.of(column.table()), TableName.ORDER));
    }

    /** H2 gives everybody all rights on a local temporary table, since only its own session can find it. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    private static boolean mayRead(SessionLocal reader, Table table) {
        return TableName.isLocal(table)
                ? reader.findLocalTempTable(table.getName()) == table
                : reader.getUser().hasTableRight(table, Right.SELECT);
    }
}
