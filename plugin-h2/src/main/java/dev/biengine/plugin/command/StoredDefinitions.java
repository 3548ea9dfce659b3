package dev.biengine.plugin.command;

import dev.biengine.plugin.internals.CatalogAccess;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.DbObject;
import org.h2.engine.MetaRecord;
import org.h2.engine.SessionLocal;
import org.h2.result.Row;
import org.h2.table.Table;
import org.h2.table.TableView;

/**
 * Adds and removes the rows from which H2 makes a table when it opens a database, in the session's transaction. The open
 * database keeps the table either way. One whose rows are not committed is gone after a crash, and H2 frees its trees.
 */
final class StoredDefinitions {
    private StoredDefinitions() {}

    static void add(SessionLocal session, Table table) {
        Table definitions = locked(session);
        for (DbObject part : storedParts(table)) {
            Row row = definitions.getTemplateRow();
            MetaRecord.populateRowFromDBObject(part, row);
            definitions.addRow(session, row);
        }
    }

    /** Until they are added again, H2 can only drop the table. */
    static void remove(SessionLocal session, Table table) {
        Table definitions = locked(session);
        for (DbObject part : storedParts(table)) {
            definitions.removeRow(session, definitions.getRow(session, part.getId()));
        }
    }

    private static Table locked(SessionLocal session) {
        session.getDatabase().lockMeta(session);
        return CatalogAccess.definitions(session.getDatabase());
    }

    /** The table with its indexes, constraints, sequences and grants. */
    private static List<DbObject> storedParts(Table table) {
        return Stream.concat(Stream.of(table), table.getChildren().stream())
                .filter(part -> !(part instanceof TableView) && !part.isTemporary() && part.getCreateSQL() != null)
                .distinct()
                .toList();
    }
}
