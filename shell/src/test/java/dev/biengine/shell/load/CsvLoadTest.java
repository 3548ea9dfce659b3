package dev.biengine.shell.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.Run;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvLoadTest extends Scratch {
    private static final String PLAIN = """
            id,name,price,sold,zip
            1,Zoë,1234.50,2026-03-04,01234
            2,"b, c",3.25,2026-12-25,99999
            """;

    static Stream<String> spreadsheets() {
        String german = "id;name;price;sold;zip\n1;Zoë;1.234,50;04.03.2026;01234\n2;b, c;3,25;25.12.2026;99999";
        return Stream.of(
                PLAIN,
                "\uFEFF" + PLAIN.replace("\n", "\r\n"),
                PLAIN.replace("\n", "\r"),
                "\n,,,,\n" + PLAIN.replace("\n", ",,\n\n  \n") + ",,,,\n",
                PLAIN.replace("1234.50", "\"1,234.5\"")
                        .replace("2026-03-04", "3/4/2026")
                        .replace("2026-12-25", "12/25/2026"),
                PLAIN.replace("2026-03-04", "4 Mar 2026").replace("2026-12-25", "25-DEC-26"),
                PLAIN.replaceAll(",(?! )", ", "),
                PLAIN.replaceAll(",(?![ \"])", ", "),
                PLAIN.replaceAll(",(?! )", "\t"),
                german,
                "sep=;\n" + german.replace("1.234", "1\u00A0234"));
    }

    @ParameterizedTest
    @MethodSource("spreadsheets")
    void spreadsheetsLoadAlikeIntoNewAndExistingTables(String text) throws Exception {
        Path file = write("a.CSV", text);
        load(file).succeeded();
        load(file).succeeded();

        assertThat(columns())
                .containsExactly(
                        "ID BIGINT",
                        "NAME CHARACTER VARYING",
                        "PRICE NUMERIC(38, 2)",
                        "SOLD DATE",
                        "ZIP CHARACTER VARYING");
        List<String> rows = PLAIN.lines().skip(1).toList();
        assertThat(sql("TABLE t")).containsExactly(rows.get(0), rows.get(1), rows.get(0), rows.get(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9223372036854775807        | -1                  | BIGINT                      | 9223372036854775807
            9223372036854775808        | 1                   | NUMERIC(38, 0)              | 9223372036854775808
            1.5e3                      | NaN                 | DOUBLE PRECISION            | 1500.0
            9007199254740993           | 1e3                 | DECFLOAT                    | 9007199254740993
            1.234                      | 2                   | NUMERIC(38, 3)              | 1.234
            −0.99                      | 2                   | NUMERIC(38, 2)              | -0.99
            +4915112345678             | 1                   | CHARACTER VARYING           | +4915112345678
            1.2.10                     | 1.2.11              | CHARACTER VARYING           | 1.2.10
            2026-02-30                 | 2026-02-01          | CHARACTER VARYING           | 2026-02-30
            true                       | FALSE               | BOOLEAN                     | TRUE
            2026-03-08                 | 2026-03-08T02:30:00 | TIMESTAMP(6)                | 2026-03-08 00:00:00
            1/31/2026 12:05 AM         | 2/1/2026 1:00 PM    | TIMESTAMP(6)                | 2026-01-31 00:05:00
            2026-03-08 02:30:00.1234567Z | 2026-03-08 02:30+01 | TIMESTAMP(9) WITH TIME ZONE | 2026-03-08 02:30:00.1234567+00
            2026-03-08 02:30:00Z       | 2026-03-08 02:30:00 | CHARACTER VARYING           | 2026-03-08 02:30:00Z
            23:59:59.5                 | 1:00:00             | TIME(6)                     | 23:59:59.5
            """)
    void infersATypeThatLosesNothing(String first, String second, String type, String stored) throws Exception {
        load(write("a.csv", "v\n" + first + "\n" + second)).succeeded();

        assertThat(columns()).containsExactly("V " + type);
        assertThat(sql("TABLE t")).hasSize(2).first().isEqualTo(stored);
    }

    @Test
    void theLastRowCountsForTheType() throws Exception {
        Path file = write("a.csv", "n\n" + "1\n".repeat(20_000) + "n/a\n");

        assertThat(load(file).succeeded().err())
                .contains("line 20002, column n: \"n/a\" makes the column text", "--null");
        sql("DROP TABLE t");
        load(file, "--null", "n/a").succeeded();

        assertThat(sql("INSERT INTO t VALUES 2; SELECT COUNT(*), SUM(n) FROM t"))
                .containsExactly("20002,20002");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            03/04/2026 | --date-order   | dmy   | 2026-04-03
            03/04/2026 | --date-order   | mdy   | 2026-03-04
            25/12/26   | --date-order   | dmy   | 2026-12-25
            1.234      | --decimal-mark | comma | 1234
            1,234      | --decimal-mark | comma | 1.234
            """)
    void whatIsAmbiguousNeedsAnOption(String text, String option, String choice, String stored) throws Exception {
        Path file = write("a.csv", "id;v\n1;" + text);

        for (int round = 0; round < 2; round++) {
            load(file).failedWith("a.csv, line 2, column v: \"" + text + "\" could be", option);
            load(file, option, choice).succeeded();
        }

        assertThat(sql("SELECT v FROM t")).containsExactly(stored, stored);
    }

    @Test
    void keepsTextAsItIs() throws Exception {
        load(write(
                        "a.csv",
                        ",\"Unit \"\"price\"\"\",list,order\n0,\" a\nb\",\"1,2\",\"\"\n1,'); DROP TABLE t; --,\"3,4\",\n"))
                .succeeded();

        assertThat(sql("SELECT column_1, \"Unit \"\"price\"\"\", list, \"ORDER\" FROM t"))
                .containsExactly("0,\" a", "b\",\"1,2\",\"\"", "1,'); DROP TABLE t; --,\"3,4\",");
    }

    @Test
    void keepsRowsOfEmptyStrings() throws Exception {
        load(write("a.csv", "name,note\nann,x\n\"\",\n,\n\" \",\"\"\n")).succeeded();

        assertThat(sql("SELECT LENGTH(name), LENGTH(note) FROM t")).containsExactly("3,1", "0,", "1,0");
    }

    @Test
    void readsOtherEncodingsAndGzip() throws Exception {
        Path windows = Files.write(folder.resolve("a.csv"), PLAIN.getBytes(StandardCharsets.ISO_8859_1));
        Path unicode = folder.resolve("b.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(unicode))) {
            out.write(("\uFEFF" + PLAIN).getBytes(StandardCharsets.UTF_16LE));
        }

        load(windows).failedWith("a.csv, line 2, column name: This is not UTF-8", "--encoding");
        load(windows, unicode, "--encoding", "windows-1252").succeeded();

        assertThat(sql("SELECT name FROM t WHERE id = 1")).containsExactly("Zoë", "Zoë");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b~1,2~3       | line 3, column b: The row ends here
            a,b~1,2,3       | line 2, column 3: The header has no name for "3"
            Sales,,~a,b,c   | give --skip-lines
            a,b~1,"x~2,y    | line 2: Cannot be read as CSV: The quote that opens field 2 is never closed
            a,b~1,"x"y      | line 2: Cannot be read as CSV: Unexpected character after closing quote
            a,A~1,2         | column A: The file has two columns of this name
            a,b;c~1,2;3     | Give --delimiter
            1,2~3,4         | Name the columns with --columns
            ~~              | The file has no header
            """)
    void refusesWhatIsMalformed(String text, String message) throws Exception {
        load(write("a.csv", text.replace('~', '\n'))).failedWith("a.csv", message);

        assertThat(tables()).isEmpty();
    }

    @Test
    void takesItsLayoutFromOptions() throws Exception {
        load(
                        write("a.dat", "Sales\n1:x:2\n"),
                        "--format",
                        "csv",
                        "--skip-lines",
                        1,
                        "--delimiter",
                        ":",
                        "--columns",
                        "a,b,c",
                        "--ignore",
                        "B")
                .succeeded();

        assertThat(sql("SELECT a + c FROM t")).containsExactly("3");
        assertThat(columns()).hasSize(2);
    }

    @Test
    void aDamagedLaterMemberOfGzipIsNotTheEnd() throws Exception {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        int lastStart = 0;
        for (String text : List.of("a\n1\n", "2\n")) {
            lastStart = members.size();
            try (OutputStream out = new GZIPOutputStream(members)) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
        }
        Path file = folder.resolve("a.csv.gz");
        byte[] bytes = members.toByteArray();
        load(Files.write(file, bytes)).succeeded();

        for (int length = lastStart + 1; length < bytes.length; length++) {
            load(Files.write(file, Arrays.copyOf(bytes, length))).failedWith("a.csv.gz");
        }
        bytes[lastStart] = 0;
        load(Files.write(file, bytes)).failedWith("a.csv.gz");

        assertThat(sql("TABLE t")).containsExactly("1", "2");
    }

    @Test
    void aPointBesideDecimalCommasIsNotGuessed() throws Exception {
        sql("CREATE TABLE t(id INT, v NUMERIC(9, 3))");
        Path file = write("a.tsv", "id\tv\n1\t1.234\n2\t1.234,5");

        load(file).failedWith("line 3, column v", "--decimal-mark comma");
        load(write("b.tsv", "id\tv\n1\t2,5\n2\t1.234")).failedWith("line 3, column v", "--decimal-mark comma");
        load(file, "--decimal-mark", "comma").succeeded();

        assertThat(sql("SELECT v FROM t")).containsExactly("1234.000", "1234.500");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TIME                  | 12:00+01 | 11:00:00            | 12:00:00.7
            TIME WITH TIME ZONE   | 12:00:00 | 12:00:00+00         | 12:00:00.7+01
            INTERVAL SECOND(2, 0) | 2.0      | INTERVAL '2' SECOND | 1.7
            BOOLEAN               | 1        | TRUE                | 2
            BOOLEAN               | no       | FALSE               | 0.5
            """)
    void nothingIsRoundedOrTakenInTheLocalZone(String type, String text, String stored, String inexact)
            throws Exception {
        sql("CREATE TABLE t(v " + type + ")");
        Path file = write("a.csv", "v\n" + text);

        Run.of("load", url + ";TIME ZONE=Asia/Tokyo", "t", file).succeeded();
        load(write("b.csv", "v\n" + inexact)).failedWith("line 2, column v", "would become");

        assertThat(sql("TABLE t")).containsExactly(stored);
    }
}
