package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.grammar.BiEngineParser.AlterViewContext;
import dev.biengine.grammar.BiEngineParser.CreateViewContext;
import dev.biengine.grammar.BiEngineParser.DropViewContext;
import dev.biengine.grammar.BiEngineParser.PathContext;
import dev.biengine.parser.lexer.DottedName;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.rewrite.QueryRewriter;
import dev.biengine.parser.statement.Layout;
import dev.biengine.parser.statement.ObjectName;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.ViewOptions;
import dev.biengine.parser.statement.ViewStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Parses the statements on materialized views. */
final class ViewParser {
    private final SourceStatement source;
    private final ParsedStatement statement;
    private final Catalog catalog;

    private ViewParser(SourceStatement source, Catalog catalog) {
        this.source = source;
        this.catalog = catalog;
        statement = new ParsedStatement(source);
    }

    /** Empty for any other statement. */
    static Optional<Statement> parse(SourceStatement source, Catalog catalog) {
        Function<ViewParser, Statement> form;
        if (source.startsWith("CREATE", "MATERIALIZED", "VIEW")
                || source.startsWith("CREATE", "OR", "REPLACE", "MATERIALIZED", "VIEW")) {
            form = ViewParser::create;
        } else if (source.startsWith("ALTER", "MATERIALIZED", "VIEW")) {
            form = ViewParser::alter;
        } else if (source.startsWith("DROP", "MATERIALIZED", "VIEW")) {
            form = ViewParser::drop;
        } else if (source.startsWith("REFRESH", "MATERIALIZED", "VIEW")) {
            form = ViewParser::refresh;

        } else {
            return Optional.empty();
        }
        return Optional.of(form.apply(new ViewParser(source, catalog)));
    }

    private Statement create() {
        CreateViewContext create = statement.parse(BiEngineParser::createView);
        if (create.REPLACE() != null && create.EXISTS() != null) {
            throw statement.refused(create, "OR REPLACE and IF NOT EXISTS exclude each other");
        }
        Layout layout = new LayoutParser(statement, catalog).layout(create.layout());
        List<String> columns = new ArrayList<>(layout.clusterBy());
        if (layout.partitioning() != null) {
            columns.add(layout.partitioning().column());
        }
        ViewOptions options = create.optionList() == null
                ? ViewOptions.DEFAULT
                : ViewOptions.DEFAULT.with(ViewOptionParser.parse(statement, create.optionList()));
        String query = statement.text(create.query());
        boolean google = source.google()
                || !layout.isEmpty()
                || create.optionList() != null
                || new DottedName(0, statement.tokens(create.path())).isPath(false, catalog);
        if (google) {
            QueryRewriter rewriter = new QueryRewriter(source, catalog);
            rewriter.editAll();
            query = rewriter.finish().renderFrom(create.query().getStart().getTokenIndex());
        }
        return new ViewStatement.Create(
                name(create.path()), create.REPLACE() != null, create.EXISTS() != null, columns, options, query);
    }

    private Statement alter() {
        AlterViewContext alter = statement.parse(BiEngineParser::alterView);
        return new ViewStatement.Alter(
                name(alter.path()), alter.EXISTS() != null, ViewOptionParser.parse(statement, alter.optionList()));
    }

    private Statement drop() {
        DropViewContext drop = statement.parse(BiEngineParser::dropView);
        return new ViewStatement.Drop(name(drop.path()), drop.EXISTS() != null);
    }

    private Statement refresh() {
        return new ViewStatement.Refresh(
                name(statement.parse(BiEngineParser::refreshView).path()));
    }

    private ObjectName name(PathContext path) {
        return new DottedName(0, statement.tokens(path)).target(source.google(), catalog);
    }
}
