package dev.biengine.shell.load;

import dev.biengine.shell.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder for files, and a database in memory to load them into. */
abstract class Scratch {
    final String url = "jdbc:h2:mem:" + UUID.randomUUID();

    @TempDir
    Path folder;

    private Connection keeper;

    @BeforeEach
    void open() throws SQLException {
        keeper = DriverManager.getConnection(url, "sa", "");
    }

    @AfterEach
    void close() throws SQLException {
        keeper.close();
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Into the table T. */
    Run load(Object... arguments) {
        return Run.of(
                Stream.concat(Stream.of("load", url, "t"), Stream.of(arguments)).toArray());
    }

    /** The lines of the result as CSV, without the header. */
    List<String> sql(String sql) {
        return Run.of("sql", url, "-q", "--format", "csv", "-e", sql)
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    List<String> tables() {
        return sql("SELECT table_name FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'PUBLIC'");
    }

    /** Each column of T, with its type. */
    List<String> columns() throws SQLException {
        Columns columns = Columns.of(new TableName("PUBLIC", "T"), keeper);
        return IntStream.range(0, columns.names().size())
                .mapToObj(i -> columns.names().get(i) + " " + columns.types().get(i))
                .toList();
    }
}
