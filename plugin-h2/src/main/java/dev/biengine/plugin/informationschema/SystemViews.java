package dev.biengine.plugin.informationschema;

import dev.biengine.plugin.state.DatabaseState;
import java.util.List;
import org.h2.engine.Database;
import org.h2.schema.Schema;
import org.h2.table.Table;

/** The list of BI Engine's INFORMATION_SCHEMA tables. */
public final class SystemViews {
    /** H2 numbers its own system tables downwards from -1. */
    private static final int FIRST_ID = -5000;

    private SystemViews() {}

    public static List<Table> create(Schema schema) {
        Database database = schema.getDatabase();
        List<Field<JobRow>> jobs = JobViews.columns(database);
        return List.of(
                new SystemView<>(
                        schema, FIRST_ID, "BI_CAPACITIES", CapacityViews.capacities(database), CapacityViews::current),
                new SystemView<>(
                        schema,
                        FIRST_ID - 1,
                        "BI_CAPACITY_CHANGES",
                        CapacityViews.changes(database),
                        CapacityViews::history),
                new SystemView<>(schema, FIRST_ID - 2, "JOBS", jobs, JobViews::permittedJobs),
                new SystemView<>(schema, FIRST_ID - 3, "JOBS_BY_PROJECT", jobs, JobViews::permittedJobs),
                new SystemView<>(schema, FIRST_ID - 4, "JOBS_BY_USER", jobs, JobViews::ownJobs),
                new SystemView<>(
                        schema, FIRST_ID - 5, "TABLE_STORAGE", StorageViews.columns(database), StorageViews::rows),
                new SystemView<>(
                        schema, FIRST_ID - 6, "MATERIALIZED_VIEWS", RefreshViews.columns(database), RefreshViews::rows),
                new SystemView<>(schema, FIRST_ID - 7, "BI_CACHE", CacheViews.columns(), CacheViews::rows),
                new SystemView<>(
                        schema, FIRST_ID - 8, "BI_RECOMMENDATIONS", Recommendation.columns(), Recommendation::rows),
                new SystemView<>(
                        schema, FIRST_ID - 9, "BI_QUERY_STATISTICS", StatisticsViews.columns(), StatisticsViews::rows));
    }

    static <T> Field<T> projectId(Database database) {
        return project("PROJECT_ID", database);
    }

    static <T> Field<T> tableCatalog(Database database) {
        return project("TABLE_CATALOG", database);
    }

    /** H2 has nothing like Google Cloud's project numbers. */
    static <T> Field<T> projectNumber() {
        return Field.number("PROJECT_NUMBER", row -> 0L);
    }

    private static <T> Field<T> project(String column, Database database) {
        return Field.text(column, row -> {
            String project = DatabaseState.of(database).reservation().project();
            return project != null ? project : database.getShortName();
        });
    }
}
