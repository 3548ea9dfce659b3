package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.array;
import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.text;
import static dev.biengine.plugin.informationschema.Field.time;
import static dev.biengine.plugin.informationschema.SystemViews.projectId;
import static dev.biengine.plugin.informationschema.SystemViews.projectNumber;

import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.reservation.CapacityChange;
import dev.biengine.plugin.state.DatabaseState;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;

/** The columns and rows of {@code BI_CAPACITIES} and {@code BI_CAPACITY_CHANGES}. */
final class CapacityViews {
    private static final Field<CapacityChange> NAME = text("BI_CAPACITY_NAME", change -> "default");
    private static final Field<CapacityChange> SIZE =
            number("SIZE", change -> change.reservation().sizeBytes());
    private static final Field<CapacityChange> PREFERRED_TABLES =
            array(change -> change.reservation().preferredTables(), text("PREFERRED_TABLES", TablePath::text));

    private CapacityViews() {}

    static List<Field<CapacityChange>> capacities(Database database) {
        return List.of(
                projectId(database),
                projectNumber(),
                NAME,
                SIZE,
                PREFERRED_TABLES,
                text("LOCATION", change -> change.reservation().location()));
    }

    static List<Field<CapacityChange>> changes(Database database) {
        return List.of(
                time("CHANGE_TIMESTAMP", CapacityChange::time),
                projectId(database),
                projectNumber(),
                NAME,
                SIZE,
                text("USER_EMAIL", CapacityChange::user),
                PREFERRED_TABLES);
    }

    static Stream<CapacityChange> current(SessionLocal reader, DatabaseState state) {
        return history(reader, state).reduce((earlier, later) -> later).stream();
    }

    static Stream<CapacityChange> history(SessionLocal reader, DatabaseState state) {
        return state.capacity().changes().stream();
    }
}
