package dev.biengine.shell.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.ParquetFiles;
import dev.biengine.shell.Run;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are written by DuckDB. */
class ParquetLoadTest extends Scratch {
    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "brotli", "gzip, PARQUET_VERSION v2"})
    void readsEachCodecOverSeveralRowGroups(String codec) throws Exception {
        load(parquet(
                        "SELECT i, 'n' || i % 7 AS name FROM range(5000) r(i)",
                        "ROW_GROUP_SIZE 2048, COMPRESSION " + codec))
                .succeeded();

        assertThat(sql("SELECT COUNT(*), SUM(i), MAX(name) FROM t")).containsExactly("5000,12497500,n6");
    }

    @Test
    void keepsEveryValue() throws Exception {
        load(parquet("""
                SELECT 12.34::DECIMAL(4, 2) AS small, -12.34::DECIMAL(18, 2) AS medium, -12.34::DECIMAL(38, 3) AS large,
                    DATE '1500-03-04' AS d, TIME '23:59:59.5' AS t, TIMESTAMP '1969-12-31 23:59:59.999999' AS ts,
                    TIMESTAMP_NS '2026-03-08 02:30:00.123456789' AS ns, TIMESTAMPTZ '2026-03-08 02:30:00+00' AS tz,
                    4294967295::UINTEGER AS ui, 18446744073709551615::UBIGINT AS ul, 1.5::FLOAT AS f, TRUE AS b,
                    '\\x00\\xFF'::BLOB AS bytes, '00000000-0000-0001-0000-000000000002'::UUID AS id,
                    [1.5, NULL] AS list, [[1], [], NULL] AS lists, {'city': 'Oslo', 'zips': [1]} AS place,
                    MAP {'k': DATE '2026-03-04'} AS pairs, NULL::INT[] AS nothing""", "COMPRESSION gzip")).succeeded();

        assertThat(Run.of("sql", url, "--format", "json", "-e", "TABLE t").out())
                .isEqualTo("""
                {"SMALL":12.34,"MEDIUM":-12.34,"LARGE":-12.340,"D":"1500-03-04","T":"23:59:59.5",\
                "TS":"1969-12-31 23:59:59.999999","NS":"2026-03-08 02:30:00.123456789","TZ":"2026-03-08 02:30:00+00",\
                "UI":4294967295,"UL":18446744073709551615,"F":1.5,"B":true,"BYTES":"00ff",\
                "ID":"00000000-0000-0001-0000-000000000002","LIST":[1.5,null],"LISTS":[[1],[],null],\
                "PLACE":{"CITY":"Oslo","ZIPS":[1]},"PAIRS":[{"KEY":"k","VALUE":"2026-03-04"}],"NOTHING":null}
                """);
        assertThat(columns()).contains("SMALL NUMERIC(4, 2)", "D DATE", "LIST NUMERIC(2, 1) ARRAY");
    }

    @Test
    void refusesAColumnByName() throws Exception {
        Path file = parquet("SELECT 1 AS id, INTERVAL 1 DAY AS wait", "COMPRESSION snappy");

        load(file).failedWith("a.parquet, column wait", "INTERVAL", "--ignore wait");
        load(file, "--ignore", "wait").succeeded();

        assertThat(columns()).containsExactly("ID INTEGER");
    }

    @Test
    void namesTheRowThatDoesNotFitAndTheFileThatIsNone() throws Exception {
        sql("CREATE TABLE t(n INT)");

        load(parquet("SELECT unnest([1.0, 12.34]) AS n", "COMPRESSION snappy"))
                .failedWith("a.parquet, row 2, column n");
        load(write("b.parquet", "n\n1\n2\n3\n4\n5\n6\n7\n")).failedWith("b.parquet", "not a Parquet file");

        assertThat(sql("TABLE t")).isEmpty();
    }

    private Path parquet(String query, String options) throws SQLException {
        return ParquetFiles.write(folder.resolve("a.parquet"), query, options);
    }

    @Test
    void aTimeGetsNoDate() throws Exception {
        sql("CREATE TABLE t(v TIMESTAMP)");

        load(parquet("SELECT TIME '12:00:00' AS v", "COMPRESSION snappy"))
                .failedWith("row 1, column v", "does not fit");
    }

    @Test
    void refusesAStringThatIsNotUtf8() throws Exception {
        Path file = parquet("SELECT 'cafe' AS v", "COMPRESSION uncompressed");
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("cafe", "café"), StandardCharsets.ISO_8859_1);

        load(file).failedWith("row 1, column v: This is not UTF-8");
    }
}
