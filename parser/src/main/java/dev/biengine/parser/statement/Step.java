package dev.biengine.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a script. Types, expressions and SQL are kept as they were written, since their meaning depends on what
 * the steps before them create. Variables are named in upper case, and have been declared.
 */
public sealed interface Step permits Script, Step.Simple {
    /** A client asks this before the script runs. */
    default boolean mayReturnRows() {
        return false;
    }

    /** Any step but a block. */
    sealed interface Simple extends Step {
        Source source();
    }

    /** A step as it was written. Its line counts from 1, at the script's BEGIN. */
    record Source(int line, String text) {}

    record Declare(
            Source source,
            List<String> variables,
            @Nullable String type,
            @Nullable String initial) implements Simple {}

    record Assign(Source source, String variable, String expression) implements Simple {}

    record Sql(Source source, boolean mayReturnRows) implements Simple {}

    /** {@code EXECUTE IMMEDIATE}. */
    record Dynamic(Source source, String text, List<String> into, List<Argument> using, boolean mayReturnRows)
            implements Simple {}

    /** A value after USING. Its name is in upper case, or null if a {@code ?} takes it by its position. */
    record Argument(String expression, @Nullable String name) {}
}
