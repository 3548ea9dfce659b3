package dev.biengine.plugin.view;

import dev.biengine.plugin.reservation.CapacityChange;
import dev.biengine.plugin.state.DatabaseState;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.schema.Schema;
import org.h2.value.Value;
import org.h2.value.ValueBigint;

/** {@code BI_CAPACITIES}: the current reservation, once one has been set. */
final class CapacitiesView extends SystemView {
    CapacitiesView(Schema schema, int id) {
        super(schema, id, "BI_CAPACITIES");
        define(
                column("PROJECT_ID", TEXT),
                column("PROJECT_NUMBER", NUMBER),
                column("BI_CAPACITY_NAME", TEXT),
                column("SIZE", NUMBER),
                column("PREFERRED_TABLES", arrayOf(TEXT)),
                column("LOCATION", TEXT));
    }

    @Override
    Stream<Value[]> rows(SessionLocal reader, DatabaseState state) {
        List<CapacityChange> changes = state.capacity().changes();
        return changes.stream()
                .skip(Math.max(0, changes.size() - 1))
                .map(CapacityChange::reservation)
                .map(reservation -> new Value[] {
                    projectId(reservation),
                    PROJECT_NUMBER,
                    text("default"),
                    ValueBigint.get(reservation.sizeBytes()),
                    preferredTables(reader, reservation),
                    text(reservation.location())
                });
    }
}
