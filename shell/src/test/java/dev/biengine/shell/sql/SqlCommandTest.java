package dev.biengine.shell.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    private static final String AWKWARD = """
            SELECT CAST(NULL AS INT) AS "a""b", '' AS e, 'x,"y"' || CHAR(10) AS t, 1.50 AS n, CAST('NaN' AS DOUBLE) AS d,
                X'00FF' AS b, ARRAY[1, NULL] AS l, CAST(ROW(TRUE) AS ROW(ok BOOLEAN)) AS r, JSON '{"k":1}' AS j,
                TIMESTAMP '2026-03-08 02:30:00' AS n""";

    @TempDir
    private Path folder;

    @Test
    void printsATableAndItsFooterApart() {
        Run run = Run.of("sql", "-e", "SELECT 12 AS n, 'a' || CHAR(10) AS text").succeeded();

        assertThat(run.out().lines()).containsExactly("|  N | TEXT |", "|----|------|", "| 12 | a\\n  |");
        assertThat(run.err()).matches("1 row in [0-9.,]+ ms, BI_ENGINE_DISABLED \\(no reservation\\)\\R");
    }

    @Test
    void shuttingDownIsNoError() {
        assertThat(Run.of("sql", "--create", folder.resolve("shop"), "-e", "SHUTDOWN COMPACT")
                        .succeeded()
                        .err())
                .startsWith("Done in ");
    }

    @Test
    void csvTellsNullFromEmpty() {
        Run run = Run.of("sql", "-q", "--format", "csv", "-e", AWKWARD).succeeded();

        assertThat(run.out()).isEqualTo("""
                "a""b",E,T,N,D,B,L,R,J,N
                ,"","x,""y""
                ",1.50,NaN,00ff,"[1, null]",ROW (TRUE),"{""k"":1}",2026-03-08 02:30:00
                """);
        assertThat(run.err()).isEmpty();
    }

    @Test
    void jsonKeepsTypesAndRepeatedLabels() {
        assertThat(Run.of("sql", "--format", "json", "-e", AWKWARD).succeeded().out())
                .isEqualTo("""
                {"a\\"b":null,"E":"","T":"x,\\"y\\"\\n","N":1.50,"D":"NaN","B":"00ff","L":[1,null],"R":{"OK":true},\
                "J":{"k":1},"N_2":"2026-03-08 02:30:00"}
                """);
    }

    @Test
    void footersNameTheAccelerationMode() {
        Run run = Run.of("sql", "-e", """
                CREATE TABLE t AS SELECT x, MOD(x, 3) AS hash FROM SYSTEM_RANGE(1, 1000);
                ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.1); SET BI_ENGINE ALWAYS;
                SELECT hash, SUM(x + 1) FROM t GROUP BY hash;
                BEGIN DECLARE least INT64 DEFAULT 5; SELECT SUM(x) FROM t WHERE x > least; END;
                SET BI_ENGINE OFF; SELECT MAX(x) FROM t""").succeeded();

        List<String> footers = run.err().lines().toList();
        assertThat(footers.get(3)).startsWith("3 rows in").endsWith(", FULL_QUERY");
        assertThat(footers.get(4)).endsWith(", FULL_QUERY");
        assertThat(footers.get(6)).contains("BI_ENGINE_DISABLED (", "OFF");
    }

    @Test
    void runsTextsAndFilesInOrderAndKeepsBlocksWhole() throws IOException {
        Path script = Files.writeString(folder.resolve("a.sql"), "\uFEFF" + """
                -- It's a comment;
                BEGIN
                  EXECUTE IMMEDIATE \"""
                    INSERT INTO `a;b` VALUES ("it's; {"), ('END;')
                  \""";
                  BEGIN INSERT INTO `a;b` VALUES ('it\\'s'); END;
                END;
                INSERT INTO `a;b` VALUES ('\\'); /* ; */
                """.replace("\n", "\r\n"));

        Run run = Run.of(
                "sql", "--format", "csv", "-e", "CREATE TABLE `a;b`(t VARCHAR)", "-f", script, "-e", "TABLE `a;b`");

        assertThat(run.succeeded().out().lines()).containsExactly("T", "it's; {", "END;", "it's", "\\");
    }

    @Test
    void stopsAtTheFirstErrorAndNamesItsLine() throws IOException {
        Path script = Files.writeString(folder.resolve("a.sql"), "SELECT 1;\n\n-- why\nSELECT nope;\nSELECT 2;");

        Run run = Run.of("sql", "--format", "csv", "-f", script);

        run.failedWith("a.sql, line 4: Column \"NOPE\" not found");
        assertThat(run.out()).isEqualTo("1\n1\n");
        Run.of("sql", "-e", "SELECT 1; /* DROP TABLE t;").failedWith("Syntax error");
        Run.of("sql", "-f", folder.resolve("b.sql")).failedWith("b.sql: There is no such file");
    }

    @Test
    void createsADatabaseOnlyWhenAsked() {
        Path shop = folder.resolve("shop");

        Run.of("sql", shop, "-e", "SELECT 1").failedWith("There is no database " + shop + ".mv.db", "--create");
        Run.of("sql", "--create", folder.resolve("no/shop"), "-e", "SELECT 1").failedWith("There is no folder");
        Run.of("sql", "--create", shop + ";MODE=MySQL", "-e", "SELECT 1").failedWith("without semicolons");
        assertThat(folder).isEmptyDirectory();

        Run.of("sql", "--create", shop, "-e", "CREATE TABLE t AS SELECT 7 AS n").succeeded();
        assertThat(Run.of("sql", shop + ".mv.db", "-e", "TABLE t").out()).contains("| 7 |");
        assertThat(Run.of("sql", "jdbc:h2:" + shop + ";user=sa", "-e", "TABLE t")
                        .out())
                .contains("| 7 |");
        Run.of("sql", shop, "--user", "other", "-e", "TABLE t").failedWith("Wrong user name or password");
    }

    @Test
    void aPlanKeepsItsLines() {
        Run run =
                Run.of("sql", "-e", "EXPLAIN SELECT x FROM SYSTEM_RANGE(1, 2)").succeeded();

        assertThat(run.out()).contains("\n| SELECT ", "\n| FROM ").doesNotContain("\\n");
    }
}
