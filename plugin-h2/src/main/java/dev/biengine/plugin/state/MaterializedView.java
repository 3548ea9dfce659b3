package dev.biengine.plugin.state;

import dev.biengine.parser.statement.ViewOptions;
import dev.biengine.plugin.job.TableName;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary view whose comment says in its first line that it is materialized, and how. The comment is stored, renamed, dumped and
 * dropped with the view, and means nothing to plain H2.
 */
public record MaterializedView(TableView view, ViewOptions options) {
    private static final String COMMENT =
            "BI Engine materialized view, format 1: enable_refresh=%s refresh_interval=%s max_staleness=%s";
    private static final Pattern FORM =
            Pattern.compile(COMMENT.formatted("(true|false)", "(\\S+)", "(\\S+)") + "(?s:\n.*)?");

    /** Null for any other table or view. */
    public static @Nullable MaterializedView of(@Nullable Table table) {
        return table instanceof TableView view ? of(view, view.getComment()) : null;
    }

    /** What the view is with this comment; null for an ordinary one. */
    public static @Nullable MaterializedView of(TableView view, @Nullable String text) {
        Matcher comment = FORM.matcher(Objects.requireNonNullElse(text, ""));
        try {
            return comment.matches()
                    ? new MaterializedView(
                            view,
                            new ViewOptions(
                                    Boolean.parseBoolean(comment.group(1)),
                                    Duration.parse(comment.group(2)),
                                    Duration.parse(comment.group(3))))
                    : null;
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    public static List<MaterializedView> allOf(Database database) {
        return database.getAllSchemasNoMeta().stream()
                .flatMap(schema -> schema.getAllTablesAndViews(null).stream())
                .flatMap(table -> Stream.ofNullable(of(table)))
                .toList();
    }

    public static String comment(ViewOptions options) {
        return COMMENT.formatted(options.enableRefresh(), options.refreshInterval(), options.maxStaleness());
    }

    public TableName name() {
        return TableName.of(view);
    }
}
