package dev.biengine.sqltests;

import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.AnswerComparison;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.Optional;

/** What a statement gave: an answer, an update count or an error. */
public sealed interface Outcome {
    record Rows(Answer answer) implements Outcome {
        @Override
        public String toString() {
            return "the answer\n" + answer.toTable(20);
        }
    }

    record Updated(int count) implements Outcome {}

    record Failed(SQLException error) implements Outcome {
        @Override
        public String toString() {
            return "error " + error.getErrorCode() + " ("
                    + error.getMessage().lines().findFirst().orElse("") + ")";
        }
    }

    /** Describes how {@code actual} differs from this, if it does. */
    default Optional<String> difference(Outcome actual, Tolerance tolerance, RowOrder.Source order)
            throws SQLException {
        if (this instanceof Rows left && actual instanceof Rows right) {
            return AnswerComparison.difference(left.answer(), right.answer(), tolerance, order);
        }
        boolean same = this instanceof Failed left && actual instanceof Failed right
                ? left.error().getErrorCode() == right.error().getErrorCode()
                : equals(actual);
        return same ? Optional.empty() : Optional.of("expected " + this + ", but found " + actual);
    }
}
