package dev.biengine.shell.sql;

import dev.biengine.parser.ScriptPiece;
import dev.biengine.shell.cli.UserError;
import dev.biengine.tools.Figures;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Runs scripts. Results go to one stream and footers to the other, so that a pipe gets only data. */
final class StatementRunner {
    private static final Pattern MAY_QUERY = Pattern.compile("\\bSELECT\\b", Pattern.CASE_INSENSITIVE);

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean quiet;
    private OutputFormat format;

    StatementRunner(PrintWriter out, PrintWriter err, OutputFormat format, boolean quiet) {
        this.out = out;
        this.err = err;
        this.format = format;
        this.quiet = quiet;
    }

    void setFormat(OutputFormat format) {
        this.format = format;
    }

    /**
     * Stops at the first statement that fails, with a {@link UserError}.
     *
     * @param starting is given each statement before it runs, so that it can be cancelled
     */
    void run(Connection connection, Script script, Consumer<Statement> starting) {
        ScriptPiece.split(script.text()).forEachOrdered(piece -> {
            try (Statement statement = connection.createStatement()) {
                starting.accept(statement);
                execute(statement, piece.sql());
            } catch (SQLException e) {
                throw new UserError(script.placeOf(piece), e);
            }
        });
    }

    private void execute(Statement statement, String sql) throws SQLException {
        // JDBC's escapes would read braces in GoogleSQL's strings by H2's rules for quotes.
        statement.setEscapeProcessing(false);
        Instant start = Instant.now().truncatedTo(ChronoUnit.MICROS);
        long startNanos = System.nanoTime();
        boolean isQuery = statement.execute(sql);
        String time = Figures.millis((System.nanoTime() - startNanos) / 1e6);
        // Asked now, as the driver runs a statement of its own to describe a result.
        Optional<String> mode = !quiet && (isQuery || MAY_QUERY.matcher(sql).find())
                ? AccelerationNote.of(statement.getConnection(), sql, start)
                : Optional.empty();
        long rows = isQuery ? print(statement.getResultSet()) : changedRows(statement);
        if (!quiet) {
            String outcome = isQuery ? Figures.rows(rows) : rows > 0 ? Figures.rows(rows) + " changed" : "Done";
            err.println(outcome + " in " + time + mode.map(", "::concat).orElse(""));
        }
    }

    /** After SHUTDOWN, the driver refuses to tell. */
    private static long changedRows(Statement statement) throws SQLException {
        return statement.getConnection().isClosed() ? 0 : statement.getLargeUpdateCount();
    }

    /** Returns the number of rows. */
    long print(ResultSet result) throws SQLException {
        try {
            long rows = format.write(result, out);
            if (out.checkError()) {
                throw new IOException("The output is closed or full");
            }
            return rows;
        } catch (IOException e) {
            throw new UserError("Cannot write the result", e);
        }
    }
}
