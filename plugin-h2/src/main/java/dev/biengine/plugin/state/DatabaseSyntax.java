package dev.biengine.plugin.state;

import dev.biengine.parser.H2Syntax;
import dev.biengine.plugin.reservation.TablePaths;
import org.h2.engine.SessionLocal;
import org.h2.util.ParserUtil;

/** The syntax of a session's database. */
public class DatabaseSyntax implements H2Syntax {
    protected final SessionLocal session;

    public DatabaseSyntax(SessionLocal session) {
        this.session = session;
    }

    @Override
    public boolean hasBracketNames() {
        return session.getMode().squareBracketQuotedNames;
    }

    @Override
    public boolean isKeyword(String word) {
        return ParserUtil.isKeyword(word, true);
    }

    @Override
    public boolean isSchema(String name) {
        return session.getDatabase().getAllSchemasNoMeta().stream()
                .anyMatch(schema -> name.equalsIgnoreCase(schema.getName()));
    }

    @Override
    public String storedName(String identifier) {
        return TablePaths.unquoted(session.getDatabase(), identifier);
    }
}
