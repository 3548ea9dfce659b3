package dev.biengine.plugin.command;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.statement.Layout;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's layout in the first line of its comment. Plain H2 then opens the file as ever, and carries the layout
 * through renaming, ALTER TABLE, dumps and backups.
 */
public final class Layouts {
    private Layouts() {}

    /** Null if the table has none. */
    public static @Nullable Layout of(Table table, SessionLocal session) {
        return in(table.getComment(), session);
    }

    static @Nullable Layout in(@Nullable String comment, SessionLocal session) {
        if (comment == null || !(comment.startsWith("PARTITION BY ") || comment.startsWith("CLUSTER BY "))) {
            return null;
        }
        return GoogleSql.readLayout(comment.lines().findFirst().orElseThrow(), new SessionCatalog(session))
                .orElse(null);
    }

    /** Null if there is nothing to say. */
    static @Nullable String comment(Layout layout, @Nullable String description) {
        if (layout.isEmpty()) {
            return description;
        }
        return description == null ? layout.sql() : layout.sql() + "\n" + description;
    }
}
