package dev.biengine.plugin.command;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.statement.Statement;
import dev.biengine.plugin.state.StatementQuery;
import java.util.List;
import org.h2.command.Prepared;
import org.h2.engine.SessionLocal;
import org.h2.expression.Parameter;

/**
 * Keeps a statement on a wildcard table current. H2 would recompile the rewritten text, which names only the tables that
 * matched at first.
 */
final class WildcardRereading {
    private final String text;
    private SessionCatalog readWith;

    WildcardRereading(String text, SessionCatalog readWith) {
        this.text = text;
        this.readWith = readWith;
    }

    boolean isOutdated() {
        return readWith.isOutdated();
    }

    /** @param parameters with the values of the execution that is about to start */
    Prepared prepare(List<Parameter> parameters) {
        SessionLocal session = readWith.session();
        SessionCatalog catalog = new SessionCatalog(session, parameters);
        Statement statement;
        try {
            statement = GoogleSql.read(text, catalog).orElseThrow().statement();
        } catch (InvalidStatementException e) {
            throw Errors.of(e, text);
        }
        Prepared prepared = Statements.prepare(session, text, statement, parameters);
        if (prepared instanceof StatementQuery query) {
            query.markTopLevel();
        }
        readWith = catalog;
        return prepared;
    }
}
