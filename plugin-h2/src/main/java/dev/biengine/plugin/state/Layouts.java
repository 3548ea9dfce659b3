package dev.biengine.plugin.state;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.statement.Layout;
import org.h2.engine.SessionLocal;
import org.h2.table.Column;
import org.h2.table.Table;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's layout in the first line of its comment. Plain H2 then opens the file as ever, and carries the layout
 * through renaming, ALTER TABLE, dumps and backups.
 */
public final class Layouts {
    private Layouts() {}

    /** Null if the table has none. A comment can name any column, and ALTER TABLE can change one, so this leaves out a partitioning that does not suit its column now. */
    public static @Nullable Layout of(Table table, SessionLocal session) {
        Layout layout = in(table.getComment(), session);
        if (layout == null || layout.partitioning() == null) {
            return layout;
        }
        Column column = table.findColumn(layout.partitioning().column());
        return column != null && suits(layout.partitioning(), column) ? layout : new Layout(null, layout.clusterBy());
    }

    public static boolean suits(Layout.Partitioning partitioning, Column column) {
        int type = column.getType().getValueType();
        return partitioning.byRange()
                ? type >= Value.TINYINT && type <= Value.BIGINT
                : type == Value.DATE || type == Value.TIMESTAMP || type == Value.TIMESTAMP_TZ;
    }

    /** Null if the comment has none. */
    public static @Nullable Layout in(@Nullable String comment, SessionLocal session) {
        if (comment == null || !(comment.startsWith("PARTITION BY ") || comment.startsWith("CLUSTER BY "))) {
            return null;
        }
        return GoogleSql.readLayout(comment.lines().findFirst().orElseThrow(), new DatabaseSyntax(session))
                .orElse(null);
    }

    /** Null if there is nothing to say. */
    public static @Nullable String comment(Layout layout, @Nullable String description) {
        if (layout.isEmpty()) {
            return description;
        }
        return description == null ? layout.sql() : layout.sql() + "\n" + description;
    }
}
