package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.row;
import static dev.biengine.plugin.informationschema.Field.text;
import static dev.biengine.plugin.informationschema.Field.time;

import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.safety.ViewSources;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import dev.biengine.plugin.state.ViewContents.Status;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;

/** The columns and rows of {@code MATERIALIZED_VIEWS}, which says how their refreshes went. */
final class RefreshViews {
    /** The reader sees a failure's message only if they may manage the view, since it can name other tables. */
    record Entry(TableName name, Status status, boolean manages) {}

    private RefreshViews() {}

    static List<Field<Entry>> columns(Database database) {
        List<Field<Entry>> error = List.of(
                text(
                        "REASON",
                        entry -> Objects.requireNonNull(entry.status().failure())
                                .code()
                                .name()),
                text("LOCATION", entry -> "query"),
                text(
                        "MESSAGE",
                        entry -> entry.manages()
                                ? Objects.requireNonNull(entry.status().failure())
                                        .message()
                                : null));
        return List.of(
                SystemViews.tableCatalog(database),
                text("TABLE_SCHEMA", entry -> entry.name().schema()),
                text("TABLE_NAME", entry -> entry.name().table()),
                time("LAST_REFRESH_TIME", entry -> entry.status().refreshTime()),
                time("REFRESH_WATERMARK", entry -> entry.status().watermark()),
                row(database, "LAST_REFRESH_STATUS", entry -> entry.status().failure() == null ? null : entry, error));
    }

    static Stream<Entry> rows(SessionLocal reader, DatabaseState state) {
        Accelerator accelerator = state.accelerator();
        User user = reader.getUser();
        return MaterializedView.allOf(reader.getDatabase()).stream()
                .filter(view -> view.name().isVisibleTo(reader))
                .map(view -> new Entry(
                        view.name(),
                        accelerator == null || !ViewSources.areReadable(view.view(), user)
                                ? Status.NEVER
                                : accelerator.views().status(view.view()),
                        user.isAdmin() || user.equals(view.view().getSchema().getOwner())))
                .sorted(Comparator.comparing(Entry::name, TableName.ORDER));
    }
}
