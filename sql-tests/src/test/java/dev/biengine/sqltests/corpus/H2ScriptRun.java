package dev.biengine.sqltests.corpus;

import dev.biengine.sqltests.Client;
import dev.biengine.sqltests.Outcome;
import dev.biengine.sqltests.Sizes;
import dev.biengine.sqltests.TwinDatabases;
import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs one of H2's test scripts in plain H2, then with the plugin, then in plain H2 again. A statement on which the two
 * plain databases disagree depends on the clock or on chance, and is not compared.
 */
final class H2ScriptRun implements AutoCloseable {
    private static final Pattern QUERY = Pattern.compile("(?i)^[\\s(]*(SELECT|WITH|VALUES|TABLE|CALL)\\b");
    private static final Pattern SHOWS_OUR_OBJECTS =
            Pattern.compile("(?i)^(EXPLAIN|SCRIPT|SHOW (SCHEMAS|DATABASES))\\b|INFORMATION_SCHEMA");
    private static final Pattern FLOATING_AGGREGATE = Pattern.compile("(?i)\\b(SUM|AVG|VAR\\w*|STDDEV\\w*)\\s*\\(");

    /** Billions of rows, or numbers of 100,000 digits: plain H2 would take minutes over the variants. */
    private static final Pattern HUGE = Pattern.compile("(?i)RANGE\\(\\d, \\d{7}|\\dE\\d{5}");

    /** H2 compiles it against the class path's H2, so the stock one in its own class loader cannot use it. */
    private static final Pattern TRIGGER_SOURCE = Pattern.compile("(?i)^CREATE TRIGGER .* AS STRINGDECODE");

    private final TwinDatabases databases;
    private final TwinDatabases control = new TwinDatabases("", Sizes.DEFAULT);
    private final Client plain;
    private final Client accelerated;
    private final Findings findings;
    private final Map<String, Integer> counts;

    /** {@code counts} receives how many statements were compared, and how many were not for each reason. */
    H2ScriptRun(Sizes sizes, Findings findings, Map<String, Integer> counts) throws SQLException {
        this.findings = findings;
        this.counts = counts;
        databases = new TwinDatabases("", sizes);
        plain = databases.plain(Login.MAIN);
        accelerated = databases.accelerated(Login.MAIN);
    }

    void run(String place, H2Script.Statement statement) throws SQLException {
        String sql = statement.sql();
        if (TRIGGER_SOURCE.matcher(sql).find()) {
            counts.merge("triggers in Java source, skipped", 1, Integer::sum);
            return;
        }
        Outcome outcome = compare(place, sql, statement.parameters());
        if (sql.toUpperCase(Locale.ROOT).contains("DROP ALL OBJECTS")) {
            databases.reserve();
        }
        Acceleration acceleration = acceleration(place, sql);
        if (!(outcome instanceof Outcome.Rows)
                || acceleration == null
                || !QUERY.matcher(sql).find()) {
            return;
        }
        if (!acceleration.toString().contains("no stored table") && !sql.regionMatches(true, 0, "CALL", 0, 4)) {
            findings.coverage.add(place, acceleration);
        } else if (plain.connection().getAutoCommit()
                && statement.parameters().isEmpty()
                && !HUGE.matcher(sql).find()) {
            runVariants(place, new StoredLiterals(sql));
        }
    }

    private void runVariants(String place, StoredLiterals literals) throws SQLException {
        if (compare(place, literals.createTable(), List.of()) instanceof Outcome.Failed) {
            return;
        }
        for (String sql : literals.variants()) {
            Outcome outcome = compare(place, sql, List.of());
            Acceleration acceleration = acceleration(place, sql);
            if (outcome instanceof Outcome.Rows && acceleration != null) {
                findings.coverage.add(place, acceleration);
            }
        }
        compare(place, "DROP TABLE " + StoredLiterals.TABLE, List.of());
    }

    private @Nullable Acceleration acceleration(String place, String sql) throws SQLException {
        Acceleration acceleration = databases.newAccelerations().get(sql);
        if (acceleration != null) {
            findings.checkForInternalError(place, sql, acceleration);
        }
        return acceleration;
    }

    private Outcome compare(String place, String sql, List<@Nullable Object> parameters) throws SQLException {
        Outcome expected = plain.run(sql, parameters, 0);
        Outcome actual = accelerated.run(sql, parameters, 0);
        Outcome repeated = control.plain(Login.MAIN).run(sql, parameters, 0);
        Tolerance tolerance = FLOATING_AGGREGATE.matcher(sql).find() ? Tolerance.FLOATING_AGGREGATES : Tolerance.EXACT;
        Optional<String> difference = expected.difference(actual, tolerance, () -> Optional.of(order(sql)));
        String verdict = "compared";
        if (difference.isPresent()) {
            if (expected.difference(repeated, tolerance, Optional::empty).isPresent()) {
                verdict = "not repeatable in plain H2";
            } else if (SHOWS_OUR_OBJECTS.matcher(sql).find() && actual instanceof Outcome.Rows) {
                verdict = "plans and listings that differ";

            } else {
                findings.differs(place, sql, difference.get());
            }
        }
        counts.merge(verdict, 1, Integer::sum);
        return expected;
    }

    private RowOrder order(String sql) {
        try {
            return RowOrder.of(plain.connection(), sql);
        } catch (SQLException cannotBeExplained) {
            return RowOrder.ANY;
        }
    }

    @Override
    public void close() throws SQLException {
        databases.close();
        control.close();
    }
}
