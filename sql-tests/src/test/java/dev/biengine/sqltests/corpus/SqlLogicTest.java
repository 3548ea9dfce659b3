package dev.biengine.sqltests.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Client;
import dev.biengine.sqltests.Outcome;
import dev.biengine.sqltests.Sizes;
import dev.biengine.sqltests.TwinDatabases;
import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The table-reading queries of SQLite's sqllogictest give plain H2's answer. Runs in the profile of that name. */
@EnabledIfSystemProperty(named = "sqllogictest", matches = "true")
class SqlLogicTest {
    private static final Pattern FILES =
            Pattern.compile(System.getProperty("sqllogictest.files", "^/test/(select|random/)"));
    private static final int STRIDE = Integer.getInteger("sqllogictest.stride", 1);
    private static final Pattern READS_TABLE = Pattern.compile("FROM[\\s(]+t");

    /** Plain H2 takes seconds or hours over these, so the corpus's own answer stands in for H2's. */
    private static final Pattern LARGE_JOIN = Pattern.compile("FROM t\\d+(, ?t\\d+){4}");

    /** H2 raises these as it meets a row. The accelerator may answer instead, if the answer does not need that row. */
    private static final Set<Integer> ERRORS_ON_ROWS = Set.of(
            ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE_1, ErrorCode.DIVISION_BY_ZERO_1, ErrorCode.MUST_GROUP_BY_COLUMN_1);

    private static final int QUERIES_PER_READING_OF_JOBS = 1_000;
    private static final double LEAST_FULL_SHARE = 0.95;
    private static final Acceleration NOT_IN_JOBS = new Acceleration(Acceleration.DISABLED, List.of());

    private final Findings findings = new Findings();
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void answersMatchPlainH2() throws Exception {
        try (FileSystem jar = FileSystems.newFileSystem(
                        ClassLoader.getSystemResource("test/select1.test").toURI(), Map.of());
                Stream<Path> paths = Files.walk(jar.getPath("/test"))) {
            for (Path file : paths.filter(Files::isRegularFile)
                    .filter(path -> FILES.matcher(path.toString()).find())
                    .sorted()
                    .toList()) {
                try (TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT)) {
                    run(
                            file.toString(),
                            LogicRecord.parse(Files.readString(file)).toList(),
                            databases);
                }
                System.out.println(file + " " + counts);
            }
        }
        System.out.println("Of the queries that were answered, " + findings.coverage);
        findings.assertNoDifferences();
        assertThat(findings.coverage.fullShare())
                .as("the share that was FULL")
                .isGreaterThanOrEqualTo(LEAST_FULL_SHARE);
    }

    private void run(String file, List<LogicRecord> records, TwinDatabases databases)
            throws SQLException, NoSuchAlgorithmException {
        Client plain = databases.plain(Login.MAIN);
        Client accelerated = databases.accelerated(Login.MAIN);
        List<String> answered = new ArrayList<>();
        int queries = 0;
        for (LogicRecord record : records) {
            String sql = record.sql();
            if (!record.isQuery()) {
                Sql.execute(plain.connection(), sql);
                Sql.execute(accelerated.connection(), sql);
            } else if (READS_TABLE.matcher(sql).find() && queries++ % STRIDE == 0) {
                if (compare(file, record, plain, accelerated.run(sql))) {
                    answered.add(sql);
                }
                if (answered.size() == QUERIES_PER_READING_OF_JOBS) {
                    readJobs(file, answered, databases);
                }
            }
        }
        readJobs(file, answered, databases);
    }

    /** Tells whether the query has an answer. */
    private boolean compare(String file, LogicRecord record, Client plain, Outcome actual)
            throws SQLException, NoSuchAlgorithmException {
        String sql = record.sql();
        if (LARGE_JOIN.matcher(sql).find()) {
            compareWithRecorded("too large for H2", file, record, actual);
            return true;
        }
        Outcome expected = plain.run(sql);
        if (expected instanceof Outcome.Failed failed
                && ERRORS_ON_ROWS.contains(failed.error().getErrorCode())
                && actual instanceof Outcome.Rows) {
            compareWithRecorded("H2 fails on a row that is not needed", file, record, actual);
            return true;
        }
        boolean answered = expected instanceof Outcome.Rows;
        counts.merge(answered ? "compared with H2's answer" : "compared with H2's error", 1, Integer::sum);
        RowOrder.Source order =
                () -> Optional.of(sql.contains("ORDER BY") ? RowOrder.of(plain.connection(), sql) : RowOrder.ANY);
        expected.difference(actual, Tolerance.EXACT, order)
                .ifPresent(difference -> findings.differs(file, sql, difference));
        return answered;
    }

    private void compareWithRecorded(String reason, String file, LogicRecord record, Outcome actual)
            throws NoSuchAlgorithmException {
        counts.merge("compared with the recorded answer: " + reason, 1, Integer::sum);
        if (!(actual instanceof Outcome.Rows rows && record.isRecorded(rows.answer()))) {
            findings.differs(file, record.sql(), "expected " + record.recorded() + ", but found " + actual);
        }
    }

    private void readJobs(String file, List<String> answered, TwinDatabases databases) throws SQLException {
        Map<String, Acceleration> jobs = databases.newAccelerations();
        jobs.forEach((sql, acceleration) -> findings.checkForInternalError(file, sql, acceleration));
        answered.forEach(sql -> findings.coverage.add(sql, jobs.getOrDefault(sql, NOT_IN_JOBS)));
        answered.clear();
    }
}
