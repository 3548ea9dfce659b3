package dev.biengine.plugin.command;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.statement.ObjectName;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.DatabaseSyntax;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/** A session's view of its database, for reading GoogleSQL. */
record SessionCatalog(SessionLocal session) implements Catalog {
    @Override
    public boolean hasBracketNames() {
        return new DatabaseSyntax(session).hasBracketNames();
    }

    @Override
    public boolean isKeyword(String word) {
        return new DatabaseSyntax(session).isKeyword(word);
    }

    @Override
    public boolean isSchema(String name) {
        return new DatabaseSyntax(session).isSchema(name);
    }

    @Override
    public String storedName(String identifier) {
        return TablePaths.unquoted(session.getDatabase(), identifier);
    }

    @Override
    public boolean isDatabase(String name) {
        Database database = session.getDatabase();
        return database.getIgnoreCatalogs() || database.equalsIdentifiers(name, database.getShortName());
    }

    @Override
    public boolean hasObject(String name) {
        Database database = session.getDatabase();
        return database.findSchema(name) != null
                || database.getAllSchemasNoMeta().stream()
                        .anyMatch(schema -> schema.resolveTableOrView(session, name) != null
                                || schema.findIndex(session, name) != null
                                || schema.findSequence(name) != null);
    }

    @Override
    public ObjectName resolve(String dataset, String table) {
        return TablePaths.storedName(session.getDatabase(), dataset, table);
    }

    @Override
    public @Nullable String project() {
        return DatabaseState.of(session.getDatabase()).reservation().project();
    }
}
