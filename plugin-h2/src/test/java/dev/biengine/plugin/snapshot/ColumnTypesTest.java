package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each type comes back as H2 has it, in the narrowest codec that is exact. */
class ColumnTypesTest {
    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BOOLEAN | TRUE | Scaled[scale=0] | FALSE | Scaled[scale=0]
            TINYINT | -128 | Scaled[scale=0] | 127 | Scaled[scale=0]
            BIGINT | -9223372036854775808 | Scaled[scale=0] | 9223372036854775807 | Scaled[scale=0]
            NUMERIC(30,2) | -1.5 | Scaled[scale=2] | 1e25 | Coded
            NUMERIC(38,20) | 0.5 | Coded | 1e-20 | Coded
            DECFLOAT | 1e3 | Scaled[scale=0] | 0.125 | Scaled[scale=3]
            DECFLOAT | 2.5 | Scaled[scale=1] | 'NaN' | Coded
            DOUBLE | 7 | Scaled[scale=0] | -0.07 | Scaled[scale=2]
            DOUBLE | 99999999999999 | Scaled[scale=0] | 0.01 | FloatBits
            DOUBLE | 0.1 | Scaled[scale=1] | '-Infinity' | FloatBits
            REAL | 0.1 | FloatBits | 'NaN' | FloatBits
            DATE | '-4000-02-03' | Scaled[scale=0] | '9999-12-31' | Scaled[scale=0]
            TIME(9) | '23:59:59' | Scaled[scale=0] | '00:00:00.0001' | Scaled[scale=6]
            TIMESTAMP(9) | '1969-12-31 23:59:59.5' | Scaled[scale=3] | '2020-01-01 00:00:00.000000001' | Scaled[scale=9]
            TIMESTAMP(9) | '9999-01-01 00:00:00' | Scaled[scale=0] | '2020-01-01 00:00:00.000000001' | Coded
            TIMESTAMP WITH TIME ZONE | '2020-01-01 01:00:00+01' | MixedOffset[scale=0] | '2020-01-01 00:00:00.5Z' | MixedOffset[scale=3]
            TIMESTAMP WITH TIME ZONE | '2020-01-01 01:00:00.5Z' | Scaled[scale=3] | '2020-01-01 00:00:00-05:45' | MixedOffset[scale=3]
            TIMESTAMP WITH TIME ZONE | '9999-12-31 23:59:59.999999Z' | Scaled[scale=6] | '1890-01-01 00:00:00+00:19:32' | Coded
            TIME WITH TIME ZONE | '23:00:00Z' | Scaled[scale=0] | '01:00:00+18' | MixedOffset[scale=0]
            NUMERIC(60,2) | 1e25 | Coded | 1e50 | Coded
            CLOB | 'a' | Coded | REPEAT('b', 9000) | Coded
            VARCHAR | '' | Coded | CHAR(55357) | Coded
            VARCHAR_IGNORECASE | 'a' | Coded | 'A' | Coded
            CHAR(4) | 'a' | Coded | 'a b' | Coded
            ENUM('x', 'y') | 'y' | Coded | 'x' | Coded
            UUID | RANDOM_UUID() | Coded | RANDOM_UUID() | Coded
            VARBINARY | X'00' | Coded | X'' | Coded
            INTERVAL DAY | INTERVAL '1' DAY | Scaled[scale=0] | INTERVAL '-1' DAY | Scaled[scale=0]
            INT ARRAY | ARRAY[1, NULL] | Coded | ARRAY[] | Coded
            """)
    void aLaterValueWidensTheColumn(String type, String first, String firstCodec, String later, String laterCodec)
            throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client client = database.connect()
                    .run("CREATE TABLE t(v " + type + ")", "INSERT INTO t SELECT NULL FROM SYSTEM_RANGE(1, 70)");
            assertThat(client.check("T")).isEqualTo(70);
            client.run("INSERT INTO t SELECT " + first + " FROM SYSTEM_RANGE(1, 200)")
                    .check("T");
            assertThat(client.codec("T", 0).toString()).startsWith(firstCodec);
            client.run("INSERT INTO t VALUES (" + later + "), (NULL)").check("T");
            assertThat(client.codec("T", 0).toString()).startsWith(laterCodec);
        }
    }

    @Test
    void aPrimaryKeyThatIsTheRowKeySurvivesReopening() throws SQLException {
        try (CachedDatabase database = CachedDatabase.onFile(directory)) {
            database.connect()
                    .run("CREATE TABLE t(v INT, id SMALLINT PRIMARY KEY) AS SELECT X, -X FROM SYSTEM_RANGE(-99, 99)");
        }
        try (CachedDatabase database = CachedDatabase.onFile(directory)) {
            Client client = database.connect();
            assertThat(client.check("T")).isEqualTo(199);
            assertThat(client.run("UPDATE t SET id = id + 1000 WHERE v < 0").check("T"))
                    .isEqualTo(199);
        }
    }

    @Test
    void aWideTableIsReadInSeveralPasses() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            String columns = String.join(
                    ", ",
                    IntStream.range(0, 70).mapToObj(i -> "X * " + i + " c" + i).toList());
            Client client =
                    database.connect().run("CREATE TABLE t AS SELECT " + columns + " FROM SYSTEM_RANGE(1, 200)");
            client.check("T", 1);
            client.check("T");
            assertThat(client.run("DELETE FROM t WHERE c1 = 77").check("T")).isEqualTo(199);
        }
    }
}
