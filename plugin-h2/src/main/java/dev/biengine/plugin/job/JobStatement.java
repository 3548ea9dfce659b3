package dev.biengine.plugin.job;

import dev.biengine.parser.H2Syntax;
import dev.biengine.parser.masking.MaskedSql;
import dev.biengine.parser.masking.SqlOrigin;
import dev.biengine.plugin.internals.StatementTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all executions of one compiled statement have in common. */
public final class JobStatement {
    public static final int MAX_TEXT_LENGTH = 1 << 18;

    private final String text;
    private final boolean truncated;
    private final @Nullable String type;
    private final List<TableName> tables;
    private final SqlOrigin origin;
    /** Only the statement's session uses this. */
    private @Nullable Executions latestExecutions;

    public JobStatement(String text, SqlOrigin origin, @Nullable String type, List<TableName> tables) {
        this.truncated = text.length() > MAX_TEXT_LENGTH;
        this.text = truncated ? text.substring(0, MAX_TEXT_LENGTH) : text;
        this.origin = origin;
        this.type = type;
        this.tables = tables;
    }

    /** As it was sent, secrets included, up to {@link #MAX_TEXT_LENGTH} characters. */
    public String text() {
        return text;
    }

    /** The value of {@code statement_type}; null if the statement could not be prepared. */
    public @Nullable String type() {
        return type;
    }

    public List<TableName> tables() {
        return tables;
    }

    public SqlOrigin origin() {
        return origin;
    }

    /** Whether the statements that it runs are jobs of their own. */
    public boolean isScript() {
        return StatementTypes.SCRIPT.equals(type);
    }

    boolean isSelect() {
        return "SELECT".equals(type);
    }

    /** Whether it is of a kind that can store the rows of a query. */
    boolean addsRows() {
        return "INSERT".equals(type) || "CREATE_TABLE_AS_SELECT".equals(type);
    }

    boolean isTruncation() {
        return "TRUNCATE_TABLE".equals(type);
    }

    /** A script's later statements are parsed only as it runs. */
    MaskedSql mask(boolean succeeded, H2Syntax syntax) {
        return MaskedSql.of(text, type != null && !truncated && (succeeded || !isScript()), origin, syntax);
    }

    @Nullable
    Executions latestExecutions() {
        return latestExecutions;
    }

    void setLatestExecutions(Executions executions) {
        latestExecutions = executions;
    }
}
