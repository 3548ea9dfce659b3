package dev.biengine.plugin.command;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.GoogleSql.Reading;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.statement.H2Statement;
import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.internals.StockParser;
import java.util.function.Function;
import org.h2.command.Command;
import org.h2.command.Prepared;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;

/** Prepares a text that H2 has refused as GoogleSQL. Where that explains nothing, H2's refusal stands. */
final class SecondReading {
    private final StockParser parser;
    private final SessionLocal session;
    private final SessionCatalog catalog;
    private final String sql;
    private final DbException refusal;

    SecondReading(StockParser parser, SessionLocal session, String sql, DbException refusal) {
        this.parser = parser;
        this.session = session;
        this.catalog = new SessionCatalog(session);
        this.sql = sql;
        this.refusal = refusal;
    }

    Command prepareCommand() {
        Reading reading = read();
        Command first = reading.statement() instanceof H2Statement rewritten
                ? retry(rewritten, parser::stockPrepareCommand)
                : new RecordedCommand(session, reading.text(), engineStatement(reading));
        if (catalog.listedTables() && first instanceof RecordedCommand single) {
            single.rereadWith(new WildcardRereading(reading.text(), catalog));
        }
        if (reading.rest() == null) {
            return first;
        }
        if (!(first instanceof RecordedCommand single)) {
            throw refusal;
        }
        single.sentAs(reading.text());
        return CommandAccess.commandList(session, single, reading.rest());
    }

    Prepared prepare() {
        Reading reading = read();
        if (reading.rest() != null) {
            throw refusal;
        }
        Prepared statement = reading.statement() instanceof H2Statement rewritten
                ? retry(rewritten, parser::stockPrepare)
                : engineStatement(reading);
        Statements.amend(statement);
        return statement;
    }

    private Reading read() {
        try {
            return GoogleSql.read(sql, catalog).orElseThrow(() -> refusal);
        } catch (InvalidStatementException e) {
            throw Errors.of(e, sql);
        }
    }

    private <T> T retry(H2Statement rewritten, Function<String, T> stock) {
        CommandAccess.forgetParameters(parser);
        try {
            return stock.apply(rewritten.sql());
        } catch (DbException e) {
            throw rewritten.speculative() ? refusal : e;
        }
    }

    private Prepared engineStatement(Reading reading) {
        return Statements.prepare(session, reading.text(), reading.statement(), null);
    }
}
