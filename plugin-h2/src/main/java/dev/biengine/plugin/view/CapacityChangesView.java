package dev.biengine.plugin.view;

import dev.biengine.plugin.state.DatabaseState;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.schema.Schema;
import org.h2.value.Value;
import org.h2.value.ValueBigint;

/** {@code BI_CAPACITY_CHANGES}: the reservation's history, oldest first. */
final class CapacityChangesView extends SystemView {
    CapacityChangesView(Schema schema, int id) {
        super(schema, id, "BI_CAPACITY_CHANGES");
        define(
                column("CHANGE_TIMESTAMP", TIME),
                column("PROJECT_ID", TEXT),
                column("PROJECT_NUMBER", NUMBER),
                column("BI_CAPACITY_NAME", TEXT),
                column("SIZE", NUMBER),
                column("USER_EMAIL", TEXT),
                column("PREFERRED_TABLES", arrayOf(TEXT)));
    }

    @Override
    Stream<Value[]> rows(SessionLocal reader, DatabaseState state) {
        Value projectId = projectId(state.reservation());
        return state.capacity().changes().stream().map(change -> new Value[] {
            time(change.time()),
            projectId,
            PROJECT_NUMBER,
            text("default"),
            ValueBigint.get(change.reservation().sizeBytes()),
            text(change.user()),
            preferredTables(reader, change.reservation())
        });
    }
}
