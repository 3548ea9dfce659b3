package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.function.UnaryOperator;
import org.h2.command.ddl.SetComment;
import org.h2.engine.DbObject;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** The non-public parts of {@code COMMENT ON}. */
public final class CommentAccess {
    private static final VarHandle SCHEMA = Members.field(SetComment.class, "schemaName", String.class);
    private static final VarHandle NAME = Members.field(SetComment.class, "objectName", String.class);
    private static final VarHandle TYPE = Members.field(SetComment.class, "objectType", int.class);
    private static final VarHandle ON_COLUMN = Members.field(SetComment.class, "column", boolean.class);
    private static final VarHandle TEXT = Members.field(SetComment.class, "expr", Expression.class);

    private CommentAccess() {}

    public static void setText(SetComment statement, UnaryOperator<Expression> fromGiven) {
        statement.setCommentExpression(fromGiven.apply((Expression) TEXT.get(statement)));
    }

    /** The table or view that a running statement comments on; null if it is anything else. */
    public static @Nullable Table table(SetComment statement) {
        if ((int) TYPE.get(statement) != DbObject.TABLE_OR_VIEW || (boolean) ON_COLUMN.get(statement)) {
            return null;
        }
        SessionLocal session = statement.getSession();
        return session.getDatabase().getSchema((String) SCHEMA.get(statement)).getTableOrView(session, (String)
                NAME.get(statement));
    }
}
