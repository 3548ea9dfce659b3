package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.array;
import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.text;
import static dev.biengine.plugin.informationschema.Field.time;
import static dev.biengine.plugin.informationschema.SystemViews.projectId;
import static dev.biengine.plugin.informationschema.SystemViews.projectNumber;

import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.state.DatabaseState;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.jspecify.annotations.Nullable;

/** The columns and rows of {@code BI_CAPACITIES} and {@code BI_CAPACITY_CHANGES}. */
final class CapacityViews {
    /** A change, and who made it if the reader may know: H2 shows other users only to an admin. */
    record Entry(
            Instant time, Reservation reservation, @Nullable String user) {}

    private static final Field<Entry> NAME = text("BI_CAPACITY_NAME", change -> "default");
    private static final Field<Entry> SIZE =
            number("SIZE", change -> change.reservation().sizeBytes());
    private static final Field<Entry> PREFERRED_TABLES =
            array(change -> change.reservation().preferredTables(), text("PREFERRED_TABLES", TablePath::text));

    private CapacityViews() {}

    static List<Field<Entry>> capacities(Database database) {
        return List.of(
                projectId(database),
                projectNumber(),
                NAME,
                SIZE,
                PREFERRED_TABLES,
                text("LOCATION", change -> change.reservation().location()));
    }

    static List<Field<Entry>> changes(Database database) {
        return List.of(
                time("CHANGE_TIMESTAMP", Entry::time),
                projectId(database),
                projectNumber(),
                NAME,
                SIZE,
                text("USER_EMAIL", Entry::user),
                PREFERRED_TABLES);
    }

    static Stream<Entry> current(SessionLocal reader, DatabaseState state) {
        return history(reader, state).reduce((earlier, later) -> later).stream();
    }

    static Stream<Entry> history(SessionLocal reader, DatabaseState state) {
        User user = reader.getUser();
        return state.capacity().changes().stream()
                .map(change -> new Entry(
                        change.time(),
                        change.reservation(),
                        user.isAdmin() || change.user().equals(user.getName()) ? change.user() : null));
    }
}
