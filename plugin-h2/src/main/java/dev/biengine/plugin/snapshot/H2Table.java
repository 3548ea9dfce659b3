package dev.biengine.plugin.snapshot;

import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.storage.source.SourceTable;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.value.H2ValueType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.h2.engine.Database;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.mvstore.db.MVTable;
import org.h2.result.SearchRow;
import org.h2.table.Column;
import org.h2.value.TypeInfo;
import org.h2.value.VersionedValue;

/** An H2 table, with the column types that it had when it entered the cache. */
final class H2Table implements SourceTable {
    private final MVTable table;
    /** A dropped table forgets its own. */
    private final Database database;

    private final List<TypeInfo> types;
    private final TableSnapshots.Listener listener;

    H2Table(MVTable table, Database database, TableSnapshots.Listener listener) {
        this.listener = listener;
        this.database = database;
        this.table = table;
        this.types = Arrays.stream(table.getColumns()).map(Column::getType).toList();
    }

    static MVMap<Long, VersionedValue<SearchRow>> rowsOf(MVTable table) {
        return ((MVPrimaryIndex) table.getScanIndex(null)).getMVMap();
    }

    MVTable table() {
        return table;
    }

    String columnName(int column) {
        return column == ROW_KEY ? Column.ROWID : table.getColumn(column).getName();
    }

    /** False once a column has been widened, which H2 does without making a new table. */
    boolean hasSameTypes() {
        Column[] columns = table.getColumns();
        return columns.length == types.size()
                && IntStream.range(0, columns.length).allMatch(i -> types.get(i).equals(columns[i].getType()));
    }

    @Override
    public String name() {
        return TableName.of(table).toString();
    }

    @Override
    public ValueType type(int column) {
        return new H2ValueType(column == ROW_KEY ? TypeInfo.TYPE_BIGINT : types.get(column), database);
    }

    @Override
    public void scanned(int[] columns, ColumnDemand[] demands) {
        Map<String, ColumnDemand> byName = new HashMap<>();
        for (int i = 0; i < columns.length; i++) {
            byName.put(columnName(columns[i]), demands[i]);
        }
        listener.used(table, byName);
    }

    @Override
    public boolean exists() {
        return table.isValid() && !rowsOf(table).isClosed();
    }

    @Override
    public void readLatest(Consumer<RowTree> reader) {
        MVMap<Long, VersionedValue<SearchRow>> rows = rowsOf(table);
        // Keeps H2 from reusing the space of these pages, as a running statement does.
        MVStore.TxCounter usage = rows.getStore().registerVersionUsage();
        try {
            reader.accept(new PageTree(rows.getRootPage(), new BitSet(), null));
        } finally {
            rows.getStore().deregisterVersionUsage(usage);
        }
    }
}
