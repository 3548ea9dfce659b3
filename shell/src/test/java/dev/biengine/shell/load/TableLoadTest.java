package dev.biengine.shell.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.Run;
import dev.biengine.tools.StockH2;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableLoadTest extends Scratch {
    private static final String TABLE = """
            CREATE TABLE t(id INT PRIMARY KEY, price NUMERIC(5, 2), sold DATE, code VARCHAR(3) NOT NULL,
                origin VARCHAR DEFAULT 'file');
            INSERT INTO t VALUES (0, 1, NULL, 'old', NULL)""";

    @Test
    void usesTheTablesTypesAndDefaults() throws Exception {
        sql(TABLE);

        Run run = load(write("a.csv", "Code,ID,price\n007,+01,2.500\n")).succeeded();

        assertThat(run.out()).startsWith("Loaded 1 row into PUBLIC.T");
        assertThat(run.err()).contains("Defaults stand in for SOLD, ORIGIN");
        assertThat(sql("SELECT * FROM t WHERE id = 1")).containsExactly("1,2.50,,007,file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x,1,,a                   | , column id: "x" does not fit the type INTEGER
            3000000000,1,,a          | , column id: "3000000000" does not fit
            -1.5,1,,a                | , column id: "-1.5" would become -2
            -1,1.005,,a              | , column price: "1.005" would become 1.01
            -1,1000,,a               | , column price: "1000" does not fit
            -1,1,2026-03-04 10:00,a  | , column sold: "2026-03-04T10:00" would become 2026-03-04
            -1,1,,long               | , column code: "long" does not fit
            -1,1,,                   | : NULL not allowed for column "CODE"
            0,1,,a                   | : Unique index or primary key violation
            """)
    void oneBadRowInTheLastFileUndoesAll(String row, String message) throws Exception {
        sql(TABLE);
        String header = "id,price,sold,code\n";
        Path good = write("a.csv", header + rows(1, 5000));

        load(good, write("b.csv", header + "-2,1,,a\n" + row + "\n" + rows(5001, 5300)))
                .failedWith("b.csv, line 3" + message);

        assertThat(sql("SELECT code FROM t")).containsExactly("old");
    }

    private static String rows(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(id -> id + ",1,,a\n").collect(Collectors.joining());
    }

    @Test
    void appendsEveryRowOfALongFileInOrder() throws Exception {
        sql(TABLE.replace("PRIMARY KEY", ""));

        load(write("a.csv", "id,price,sold,code\n" + rows(1, 5000))).succeeded();

        assertThat(sql("SELECT COUNT(*) FROM t WHERE id = _ROWID_ - 1")).containsExactly("5001");
    }

    @Test
    void refusesAColumnThatTheTableLacks() throws Exception {
        sql(TABLE);
        Path file = write("a.csv", "id,code,colour\n1,a,red");

        load(file).failedWith("column colour: The table has no such column", "--ignore");
        load(file, "--ignore", "colour").succeeded();
    }

    @Test
    void anOffsetOnOneSideMeansUtcOnTheOther() throws Exception {
        sql("CREATE TABLE t(here TIMESTAMP, there TIMESTAMP WITH TIME ZONE)");
        Path file = write("a.csv", "here,there\n2026-03-08 04:30:00+02,2026-03-08 02:30:00");

        Run.of("load", url + ";TIME ZONE=America/New_York", "t", file).succeeded();

        assertThat(sql("TABLE t")).containsExactly("2026-03-08 02:30:00,2026-03-08 02:30:00+00");
    }

    @Test
    void aNewTableHoldsTheColumnsOfAllFiles() throws Exception {
        load(write("a.csv", "n,code,later\n1,12,"), write("b.csv", "CODE,N,later,more\n007,2.5,2026-03-04,x"))
                .succeeded();

        assertThat(sql("TABLE t")).containsExactly("1.0,12,,", "2.5,007,2026-03-04,x");
        assertThat(tables()).containsExactly("T");
    }

    @Test
    void keepsANewDatabaseOnlyIfTheLoadSucceeds() throws Exception {
        Path shop = folder.resolve("shop");
        Path file = write("a.csv", "n\n1\n2");

        Run.of("load", shop, "t", file, write("b.csv", "n\n1,2")).failedWith("b.csv, line 2");
        Run.of("load", shop, "t", folder.resolve("c.csv")).failedWith("c.csv: There is no such file");
        Run.of("load", shop, "mart.t", file).failedWith("There is no schema MART");
        Run.of("load", file, "t", file).failedWith("is not an H2 database");
        assertThat(folder).isDirectoryNotContaining("glob:**.db");

        assertThat(Run.of("load", shop, "\"a.b\"", file).succeeded().out()).contains("of the new database " + shop);
        try (Connection plain = StockH2.connect("jdbc:h2:" + shop + ";USER=sa", new Properties());
                ResultSet sum = plain.createStatement().executeQuery("SELECT SUM(n) FROM \"a.b\"")) {
            sum.next();
            assertThat(sum.getInt(1)).isEqualTo(3);
        }
    }
}
