package dev.biengine.tools.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.h2.command.ddl.Analyze;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.value.Value;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/**
 * Fills a new table of an embedded database by writing straight into its B-tree. That builds the pages that INSERT
 * would, without an undo log and a second pass to commit it.
 *
 * <p>Nothing else may use the table meanwhile, and it may have no index but its row key. No constraint is checked, and
 * rows cannot be rolled back.
 */
public final class TreeWriter {
    private final Connection connection;
    private final SessionLocal session;
    private final org.h2.table.Table table;
    private final MVMap<Long, VersionedValue<SearchRow>> tree;
    private final int keyColumn;
    private long count;
    private @Nullable Row highest;

    public TreeWriter(Connection connection, String schema, String name) throws SQLException {
        this.connection = connection;
        this.session = (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
        this.table = session.getDatabase().getSchema(schema).getTableOrView(session, name);
        MVPrimaryIndex index = (MVPrimaryIndex) table.getScanIndex(session);
        this.tree = index.getMVMap();
        this.keyColumn = index.getMainIndexColumn();
    }

    List<org.h2.table.Column> columns() {
        return List.of(table.getColumns());
    }

    /** Keeps the array, whose values must already have the columns' types. */
    public void add(Value[] values) throws SQLException {
        Row row = table.createRow(values, Row.MEMORY_CALCULATE);
        row.setKey(keyColumn < 0 ? ++count : values[keyColumn].getLong());
        if (tree.put(row.getKey(), committed(row)) != null) {
            throw new SQLException("Duplicate key " + row.getKey() + " in " + table.getName());
        }
        highest = highest == null || row.getKey() > highest.getKey() ? row : highest;
    }

    public void finish() throws SQLException {
        if (highest != null) {
            // Added the ordinary way, the last row tells H2 which row key comes next.
            tree.remove(highest.getKey());
            table.addRow(session, highest);
            connection.commit();
        }
    }

    /** Gathers the statistics that H2 would have after so many INSERTs. Unlike ANALYZE, that needs no admin. */
    public void analyze() {
        Analyze.analyzeTable(session, table, session.getDatabase().getSettings().analyzeSample, false);
    }

    @SuppressWarnings("unchecked") // H2 stores a committed row as itself: every Value is a VersionedValue.
    private static VersionedValue<SearchRow> committed(Row row) {
        return (VersionedValue<SearchRow>) (VersionedValue<?>) row;
    }
}
