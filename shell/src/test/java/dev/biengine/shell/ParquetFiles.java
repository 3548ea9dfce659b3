package dev.biengine.shell;

import dev.biengine.tools.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Has DuckDB write Parquet. */
public final class ParquetFiles {
    private ParquetFiles() {}

    public static Path write(Path file, String query, String options) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            Sql.execute(duckDb, "SET autoinstall_known_extensions = false");
            Sql.execute(duckDb, "COPY (" + query + ") TO '" + file + "' (FORMAT parquet, " + options + ")");
        }
        return file;
    }
}
