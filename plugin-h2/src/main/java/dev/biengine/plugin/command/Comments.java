package dev.biengine.plugin.command;

import dev.biengine.plugin.internals.CommentAccess;
import dev.biengine.plugin.state.Layouts;
import dev.biengine.plugin.state.MaterializedView;
import java.util.Objects;
import org.h2.command.ddl.SetComment;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.Operation1;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.h2.value.Value;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** The first line of a comment can hold a table's layout or a materialized view's options. The rest is the user's. */
final class Comments {
    private Comments() {}

    /** Makes {@code COMMENT ON} keep that line, unless it gives another. */
    static void keepFirstLine(SetComment statement) {
        CommentAccess.setText(statement, text -> new Kept(statement, text));
    }

    static String withFirstLine(String comment, String line) {
        int end = comment.indexOf('\n');
        return end < 0 ? line : line + comment.substring(end);
    }

    private static boolean startsWithOurs(Table table, @Nullable String comment, SessionLocal session) {
        return table instanceof TableView view
                ? MaterializedView.of(view, comment) != null
                : Layouts.in(comment, session) != null;
    }

    /** The comment to store, worked out in each execution. */
    private static final class Kept extends Operation1 {
        private final SetComment statement;

        Kept(SetComment statement, Expression text) {
            super(text);
            this.statement = statement;
        }

        @Override
        public Expression optimize(SessionLocal session) {
            arg = arg.optimize(session);
            return this;
        }

        @Override
        public Value getValue(SessionLocal session) {
            Value given = arg.getValue(session);
            String text = Objects.requireNonNullElse(given.getString(), "");
            Table table = CommentAccess.table(statement);
            if (table == null
                    || !startsWithOurs(table, table.getComment(), session)
                    || startsWithOurs(table, text, session)) {
                return given;
            }
            String line = table.getComment().lines().findFirst().orElseThrow();
            return ValueVarchar.get(text.isEmpty() ? line : line + "\n" + text);
        }

        @Override
        public StringBuilder getUnenclosedSQL(StringBuilder builder, int sqlFlags) {
            return arg.getUnenclosedSQL(builder, sqlFlags);
        }
    }
}
