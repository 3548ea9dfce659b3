package dev.biengine.plugin.view;

import java.util.List;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.schema.Schema;
import org.h2.table.Table;

/** The list of BI Engine's INFORMATION_SCHEMA tables. */
public final class SystemViews {
    /** H2 numbers its own system tables downwards from -1. */
    private static final int FIRST_ID = -5000;

    private SystemViews() {}

    public static List<Table> create(Schema schema) {
        return List.of(
                new CapacitiesView(schema, FIRST_ID),
                new CapacityChangesView(schema, FIRST_ID - 1),
                new JobsView(schema, FIRST_ID - 2, "JOBS", false),
                new JobsView(schema, FIRST_ID - 3, "JOBS_BY_PROJECT", false),
                new JobsView(schema, FIRST_ID - 4, "JOBS_BY_USER", true));
    }

    public static boolean areVisibleTo(SessionLocal session) {
        Database database = session.getDatabase();
        Schema schema = database.getSchema(database.sysIdentifier("INFORMATION_SCHEMA"));
        return schema.findTableOrView(session, database.sysIdentifier("JOBS")) instanceof JobsView;
    }
}
