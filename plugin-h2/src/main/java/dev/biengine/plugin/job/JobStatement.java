package dev.biengine.plugin.job;

import dev.biengine.parser.H2Syntax;
import dev.biengine.parser.MaskedSql;
import dev.biengine.plugin.internals.StatementTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all executions of one compiled statement have in common.
 *
 * @param text as it was sent, secrets included, up to {@link #MAX_TEXT_LENGTH} characters
 * @param truncated whether the text was longer
 * @param type the value of {@code statement_type}; null if the statement could not be prepared
 */
public record JobStatement(
        String text, boolean truncated, @Nullable String type, List<TableName> tables, MaskedSql.Origin origin) {
    public static final int MAX_TEXT_LENGTH = 1 << 18;

    public static JobStatement of(String text, @Nullable String type, List<TableName> tables) {
        boolean truncated = text.length() > MAX_TEXT_LENGTH;
        return new JobStatement(
                truncated ? text.substring(0, MAX_TEXT_LENGTH) : text,
                truncated,
                type,
                tables,
                MaskedSql.Origin.CLIENT);
    }

    public JobStatement from(MaskedSql.Origin origin) {
        return new JobStatement(text, truncated, type, tables, origin);
    }

    /** Whether the statements that it runs are jobs of their own. */
    public boolean isScript() {
        return StatementTypes.SCRIPT.equals(type);
    }

    /** A script's later statements are parsed only as it runs. */
    MaskedSql mask(boolean succeeded, H2Syntax syntax) {
        return MaskedSql.of(text, type != null && !truncated && (succeeded || !isScript()), origin, syntax);
    }
}
