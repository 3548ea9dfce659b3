package dev.biengine.shell.load;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.h2.jdbc.JdbcResultSet;
import org.h2.value.TypeInfo;

/** The columns of a table. */
record Columns(List<String> names, List<TypeInfo> types) {
    static Columns of(TableName table, Connection connection) throws SQLException {
        Columns columns = new Columns(new ArrayList<>(), new ArrayList<>());
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table.sql() + " WHERE FALSE")) {
            for (int i = 0; i < none.getMetaData().getColumnCount(); i++) {
                columns.names.add(none.getMetaData().getColumnLabel(i + 1));
                columns.types.add(none.unwrap(JdbcResultSet.class).getResult().getColumnType(i));
            }
        }
        return columns;
    }
}
