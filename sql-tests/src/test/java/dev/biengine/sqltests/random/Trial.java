package dev.biengine.sqltests.random;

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
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Twin databases on which generated queries are judged. */
final class Trial implements AutoCloseable {
    private static final Pattern MAY_SKIP_ROWS =
            Pattern.compile("WHERE|JOIN|FETCH|HAVING|QUALIFY|WITH |\\(SELECT|EXCEPT|INTERSECT| OR | AND | IN ");

    private static final long OVERDUE_NANOS = 1_000_000_000;

    private final TwinDatabases databases;
    private final Client plain;
    private final Client accelerated;

    /**
     * @param difference what is wrong, if anything
     * @param acceleration empty if plain H2 gave no answer
     */
    record Verdict(Optional<String> difference, Optional<Acceleration> acceleration) {}

    Trial(String settings, Sizes sizes) throws SQLException {
        databases = new TwinDatabases(settings, sizes);
        plain = databases.plain(Login.MAIN);
        accelerated = databases.accelerated(Login.MAIN);
    }

    /** Some modes refuse some values, which must then be so in both databases. */
    void write(String sql) throws SQLException {
        assertThat(plain.run(sql).difference(accelerated.run(sql), Tolerance.EXACT, Optional::empty))
                .as(sql)
                .isEmpty();
    }

    /** Runs the query with each of its bindings, until one shows a difference. */
    Verdict judge(Query query) throws SQLException {
        Verdict verdict = new Verdict(Optional.empty(), Optional.empty());
        for (String binding : query.bindings()) {
            verdict = judge(query, plain.values(binding));
            if (verdict.difference().isPresent()) {
                break;
            }
        }
        return verdict;
    }

    private Verdict judge(Query query, List<@Nullable Object> parameters) throws SQLException {
        String sql = query.sql();
        long start = System.nanoTime();
        Outcome expected = runBriefly(sql, parameters);
        // H2 does not heed its timeout within a window, where a running list can take gigabytes.
        if (System.nanoTime() - start > OVERDUE_NANOS
                || (expected instanceof Outcome.Failed failed && failed.error() instanceof SQLTimeoutException)) {
            return new Verdict(Optional.empty(), Optional.empty());
        }
        Outcome actual = accelerated.run(sql, parameters, 0);
        Optional<Acceleration> acceleration =
                Optional.ofNullable(databases.newAccelerations().get(sql));
        if (acceleration.filter(Acceleration::hasInternalError).isPresent()) {
            return new Verdict(acceleration.map(Acceleration::toString), acceleration);
        }
        if (expected instanceof Outcome.Failed) {
            // H2 may have failed on a row that the answer does not need, and that the accelerator never computed.
            boolean excused =
                    actual instanceof Outcome.Rows && MAY_SKIP_ROWS.matcher(sql).find();
            return new Verdict(
                    excused ? Optional.empty() : expected.difference(actual, query.tolerance(), Optional::empty),
                    Optional.empty());
        }
        return new Verdict(
                expected.difference(actual, query.tolerance(), () -> Optional.of(RowOrder.of(plain.connection(), sql))),
                acceleration);
    }

    private Outcome runBriefly(String sql, List<@Nullable Object> parameters) throws SQLException {
        Sql.execute(plain.connection(), "SET QUERY_TIMEOUT 200");
        Outcome outcome = plain.run(sql, parameters, 0);
        Sql.execute(plain.connection(), "SET QUERY_TIMEOUT 0");
        return outcome;
    }

    @Override
    public void close() throws SQLException {
        databases.close();
    }
}
