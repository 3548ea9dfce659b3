package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.cache.Tally.Event;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;

/** One session of a model check, which compares the accelerator's answers with H2's in the same snapshot. */
final class ModelSession implements AutoCloseable {
    private static final List<String> LEVELS = List.of(
            "READ COMMITTED",
            "READ COMMITTED",
            "READ COMMITTED",
            "READ COMMITTED",
            "READ UNCOMMITTED",
            "REPEATABLE READ",
            "SNAPSHOT",
            "SERIALIZABLE");

    private final int number;
    private final Connection connection;
    private final Statement reader;
    private final ModelSql sql;
    private final Random random;
    private final Tally tally;
    private String level = "";

    ModelSession(int number, Connection connection, ModelSql sql, Random random, Tally tally) throws SQLException {
        this.number = number;
        this.connection = connection;
        this.reader = connection.createStatement();
        this.sql = sql;
        this.random = random;
        this.tally = tally;
        Sql.execute(connection, "SET BI_ENGINE ALWAYS");
        connection.setAutoCommit(false);
    }

    /** From any thread. */
    void cancel() throws SQLException {
        reader.cancel();
    }

    void transact() throws SQLException {
        level = ModelSql.pick(random, LEVELS);
        try {
            Sql.execute(connection, "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL " + level);
            Sql.execute(connection, "SAVEPOINT here");
            // A transaction that keeps a snapshot is accelerated only until it writes.
            int writeShare = level.startsWith("READ") || random.nextInt(3) == 0 ? 5 : 0;
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                int kind = random.nextInt(10);
                if (kind == 9) {
                    Sql.execute(connection, random.nextBoolean() ? "SAVEPOINT here" : "ROLLBACK TO SAVEPOINT here");
                } else if (kind < writeShare) {
                    Sql.execute(connection, sql.write(random, number));
                    tally.add(Event.WRITE);
                } else {
                    compare(sql.query(random));
                }
            }
            end();
        } catch (SQLException e) {
            if (e.getErrorCode() == ErrorCode.STATEMENT_WAS_CANCELED) {
                tally.add(Event.CANCELLED);
            } else if (e.getErrorCode() == ErrorCode.DUPLICATE_KEY_1) {
                tally.add(Event.DUPLICATE_KEY);
            } else if (e.getErrorCode() == ErrorCode.DEADLOCK_1 && !level.startsWith("READ")) {
                // H2 refuses to write a row that it finds to differ from the transaction's snapshot.
                tally.add(Event.WRITE_CONFLICT);
            } else {
                throw e;
            }
            connection.rollback();
        }
        assertThat(Thread.interrupted()).as("interrupted").isFalse();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private void end() throws SQLException {
        String outcome = random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT";
        if (random.nextInt(4) > 0) {
            Sql.execute(connection, outcome);
            return;
        }
        Sql.execute(connection, "PREPARE COMMIT two_phase");
        compare(sql.query(random));
        Sql.execute(connection, outcome + " TRANSACTION two_phase");
        tally.add(Event.TWO_PHASE_COMMIT);
    }

    /** The two arms of a UNION ALL read one snapshot, and so do two statements where the transaction keeps it. */
    private void compare(String query) throws SQLException {
        String tested = "SELECT 0, " + query.formatted(ModelSql.ANYWHERE);
        // The comment tells this session's jobs from the others'.
        String model = "SELECT 1, " + query.formatted(ModelSql.IN_H2) + " /* " + number + " */";
        List<List<String>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        if (level.equals("READ UNCOMMITTED")) {
            readDirty(tested, sides);
            return;
        }
        if (level.equals("READ COMMITTED")) {
            read(tested + " UNION ALL " + model, sides);
        } else {
            read(tested, sides);
            read(model, sides);
        }
        sides.forEach(Collections::sort);
        if (!sides.get(0).equals(sides.get(1))
                && query.startsWith("COUNT(*) FROM")
                && ranWhollyInH2(tested + " UNION ALL " + model)) {
            // For a bare COUNT(*), H2 corrects its snapshot's size by undo logs that a rollback may have emptied since.
            tally.add(Event.MISCOUNTED_BY_H2);
            return;
        }
        assertThat(sides.get(0)).as("%s at %s", tested, level).isEqualTo(sides.get(1));
        tally.add(Event.COMPARED);
    }

    /** JOBS has nothing on a query that ran without a reservation. */
    private boolean ranWhollyInH2(String query) throws SQLException {
        return Jobs.find(connection, query)
                .map(job -> job.mode().equals(Acceleration.DISABLED))
                .orElse(true);
    }

    /** There is no snapshot in which to compare. H2 answers, or fails if an index shows a row that is half written. */
    private void readDirty(String query, List<List<String>> sides) throws SQLException {
        try {
            read(query, sides);
        } catch (SQLException e) {
            if (!(e.getCause() instanceof DbException cause)
                    || cause.getErrorCode() != ErrorCode.ROW_NOT_FOUND_IN_PRIMARY_INDEX) {
                throw e;
            }
            tally.add(Event.FAILED_DIRTY_READ);
        }
    }

    private void read(String query, List<List<String>> sides) throws SQLException {
        try (ResultSet rows = reader.executeQuery(query)) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                StringBuilder row = new StringBuilder();
                for (int column = 2; column <= columns; column++) {
                    row.append(rows.getString(column)).append('|');
                }
                sides.get(rows.getInt(1)).add(row.toString());
            }
        }
    }
}
