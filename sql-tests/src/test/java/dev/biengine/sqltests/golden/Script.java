package dev.biengine.sqltests.golden;

import dev.biengine.sqltests.Outcome;
import dev.biengine.sqltests.Sizes;
import dev.biengine.sqltests.TwinDatabases;
import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.ColumnDescription;
import dev.biengine.tools.answer.RowOrder;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.hydromatic.quidem.Quidem;
import org.jspecify.annotations.Nullable;

/** One run of a golden file. docs/testing.md describes the commands. */
final class Script implements AutoCloseable {
    private static final int ROWS_SHOWN = 30;

    private final Sizes sizes;
    private final boolean plainOnly;
    private final List<String> problems = new ArrayList<>();
    private TwinDatabases databases;
    private Login login = Login.MAIN;
    private String lastChecked = "";

    /** With {@code plainOnly}, answers are taken from plain H2 and compared with nothing. */
    Script(Sizes sizes, boolean plainOnly) {
        this.sizes = sizes;
        this.plainOnly = plainOnly;
        this.databases = new TwinDatabases("", sizes);
    }

    /** Returns the file's text with plain H2's answers filled in. */
    String run(String text) {
        StringWriter output = new StringWriter();
        new Quidem(Quidem.configBuilder()
                        .withReader(new StringReader(text))
                        .withWriter(output)
                        .withCommandHandler((lines, content, line) -> new ScriptCommand(this, lines, content, line))
                        .build())
                .execute();
        return output.toString().replace(System.lineSeparator(), "\n");
    }

    /** Where the plugin differed from plain H2, or a statement did not do what the file says. */
    List<String> problems() {
        return problems;
    }

    /** Runs a command after the statements above it, and returns the lines that belong between them. */
    List<String> execute(List<String> statements, String line, List<String> recorded) throws SQLException {
        String[] parts = line.split(" ", 2);
        String command = parts[0];
        String argument = parts.length > 1 ? parts[1] : "";
        boolean takesStatement = Set.of("check", "fails", "plugin").contains(command);
        int setUp = statements.size() - (command.equals("same") ? 2 : takesStatement ? 1 : 0);
        if (setUp < 0) {
            throw new IllegalArgumentException("No statement precedes !" + line);
        }
        for (String sql : statements.subList(0, setUp)) {
            Outcome outcome = onBoth(sql, CheckOptions.parse("ANY_MODE"));
            if (!(outcome instanceof Outcome.Updated)) {
                report(sql, "needs !check or !fails, as it gives " + outcome);
            }
        }
        return switch (command) {
            case "check", "fails" ->
                check(statements.get(setUp), CheckOptions.parse(argument), command.equals("fails"));
            case "same" -> same(statements.get(setUp), statements.get(setUp + 1), CheckOptions.parse(argument));
            case "again" -> check(lastChecked, CheckOptions.parse(argument), false);
            case "plugin" -> plainOnly ? recorded : onPluginOnly(statements.get(setUp));
            case "session" -> switchSession(argument.split(" "));
            case "database" -> startDatabase(argument);
            default -> throw new IllegalArgumentException("Unknown command !" + line);
        };
    }

    private List<String> check(String sql, CheckOptions options, boolean mustFail) throws SQLException {
        lastChecked = sql;
        Outcome outcome = onBoth(sql, options);
        if (outcome instanceof Outcome.Failed != mustFail) {
            report(sql, "plain H2 gives " + outcome);
        }
        return render(outcome, options.showTypes());
    }

    /** Runs a statement in both databases, reports any difference, and returns plain H2's outcome. */
    private Outcome onBoth(String sql, CheckOptions options) throws SQLException {
        Connection plain = databases.plain(login).connection();
        List<@Nullable Object> parameters = databases.plain(login).values(options.bindings());
        Outcome expected = databases.plain(login).run(withOrdinaryView(sql), parameters, options.maxRows());
        if (plainOnly) {
            return expected;
        }
        Outcome actual = databases.accelerated(login).run(sql, parameters, options.maxRows());
        RowOrder.Source order = () -> options.unordered() ? Optional.of(RowOrder.ANY) : RowOrder.ifVisible(plain, sql);
        String label = options.bindings().isEmpty() ? sql : sql + " -- bind " + options.bindings();
        expected.difference(actual, options.tolerance(), order).ifPresent(difference -> report(label, difference));

        checkJob(sql, label, actual, options);
        return expected;
    }

    /** Reports where JOBS says of a statement other than the options do. */
    private void checkJob(String sql, String label, Outcome outcome, CheckOptions options) throws SQLException {
        Acceleration acceleration =
                databases.acceleration(sql).orElse(new Acceleration(Acceleration.DISABLED, List.of()));
        if (acceleration.hasInternalError()) {
            report(label, acceleration.toString());
        } else if (!(outcome instanceof Outcome.Failed)) {
            options.mismatch(acceleration).ifPresent(mismatch -> report(label, mismatch));
            if (options.reuse().isPresent() && !options.reuse().get().equals(databases.reuse(sql))) {
                report(label, "expected " + options.reuse().get() + ", but JOBS says " + databases.reuse(sql));
            }
        }
    }

    /** H2's own materialized views are not current, so an ordinary view gives the right answers. */
    private static String withOrdinaryView(String sql) {
        return sql.replaceFirst("(?s)^(CREATE|CREATE OR REPLACE) MATERIALIZED (VIEW \\w+).*?\\sAS\\s", "$1 $2 AS ")
                .replaceFirst("^DROP MATERIALIZED ", "DROP ");
    }

    private List<String> onPluginOnly(String sql) throws SQLException {
        Outcome outcome = databases.accelerated(login).run(sql);
        return outcome instanceof Outcome.Updated ? List.of() : render(outcome, false);
    }

    /** The two may label and type their columns differently, so only the values are compared. */
    private List<String> same(String googleSql, String inH2, CheckOptions options) throws SQLException {
        List<@Nullable Object> parameters = databases.plain(login).values(options.bindings());
        Outcome expected = databases.plain(login).run(inH2, parameters, options.maxRows());
        if (!plainOnly) {
            Outcome actual = databases.accelerated(login).run(googleSql, parameters, options.maxRows());
            if (expected instanceof Outcome.Failed || !valuesOf(expected).equals(valuesOf(actual))) {
                report(googleSql, "expected " + expected + ", but found " + actual);
            }
            checkJob(googleSql, googleSql, actual, options);
        }
        return render(expected, options.showTypes());
    }

    private static String valuesOf(Outcome outcome) {
        return outcome instanceof Outcome.Rows rows
                ? rows.answer().rows().toString()
                : outcome instanceof Outcome.Failed ? "error" : "no rows";
    }

    private List<String> switchSession(String[] words) {
        login = words.length > 1 ? new Login(words[0], words[0], words[1]) : Login.admin(words[0]);
        return List.of();
    }

    private List<String> startDatabase(String settings) throws SQLException {
        databases.close();
        databases = new TwinDatabases(settings, sizes);
        login = Login.MAIN;
        return List.of();
    }

    private static List<String> render(Outcome outcome, boolean showTypes) {
        if (outcome instanceof Outcome.Failed failed) {
            return List.of("error " + failed.error().getErrorCode());
        }
        if (outcome instanceof Outcome.Updated updated) {
            return List.of("(" + updated.count() + " changed)");
        }
        Answer answer = ((Outcome.Rows) outcome).answer();
        TextTable table = answer.toTable(ROWS_SHOWN);
        if (showTypes) {
            table.addHeading(answer.columns().stream()
                    .map(ColumnDescription::declaredType)
                    .toList());
        }
        List<String> lines = new ArrayList<>(table.lines());
        if (answer.rows().size() > ROWS_SHOWN) {
            lines.add("(" + answer.rows().size() + " rows in all)");
        }
        return lines;
    }

    private void report(String sql, String problem) {
        problems.add(sql + "\n    " + problem);
    }

    @Override
    public void close() throws SQLException {
        databases.close();
    }
}
