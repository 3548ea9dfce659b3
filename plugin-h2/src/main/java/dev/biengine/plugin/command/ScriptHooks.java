package dev.biengine.plugin.command;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.Scripts;
import dev.biengine.plugin.internals.ScriptReaderAccess;
import dev.biengine.plugin.state.Variables;
import java.util.Objects;
import org.h2.expression.Expression;
import org.h2.expression.TypedValueExpression;
import org.h2.util.ScriptReader;
import org.jspecify.annotations.Nullable;

/** What the patched classes of H2 call for the sake of {@code BEGIN … END} blocks. */
public final class ScriptHooks {
    private ScriptHooks() {}

    /** For a name that H2 has not found among the columns. */
    public static @Nullable Expression unknownName(@Nullable Expression meaningInH2, String upperCaseName) {
        Variables.Variable variable = Variables.visible(upperCaseName);
        return variable == null ? meaningInH2 : TypedValueExpression.getTypedIfNull(variable.value(), variable.type());
    }

    /** Where RUNSCRIPT, the console, the PostgreSQL server and H2's tools cut text at semicolons. Keeps a block whole. */
    public static @Nullable String readStatementLoop(ScriptReader reader) {
        String piece = ScriptReaderAccess.read(reader);
        if (piece == null || !Scripts.opensBlock(piece)) {
            return piece;
        }
        StringBuilder text = new StringBuilder(piece);
        // Looking for the end only as the text doubles keeps the work linear.
        int nextLook = 0;
        while (true) {
            boolean exhausted = ScriptReaderAccess.isExhausted(reader);
            text.append(exhausted ? "" : ";");
            boolean lastLook = exhausted || text.length() > GoogleSql.MAX_STATEMENT_LENGTH;
            if (lastLook || text.length() >= nextLook) {
                int end = Scripts.endOfBlock(text.toString());
                if (end >= 0) {
                    ScriptReaderAccess.unread(reader, text.substring(end + 1));
                    return text.substring(0, end);
                }
                if (lastLook) {
                    return text.toString();
                }
                nextLook = 2 * text.length();
            }
            text.append(Objects.requireNonNullElse(ScriptReaderAccess.read(reader), ""));
        }
    }
}
