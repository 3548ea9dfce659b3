package dev.biengine.plugin.reservation;

import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.internals.CatalogAccess;
import dev.biengine.plugin.internals.ReadingSession;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.h2.command.Prepared;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.index.Cursor;
import org.h2.message.DbException;
import org.h2.result.Row;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.util.HasSQL;
import org.h2.util.JSR310Utils;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBigint;
import org.h2.value.ValueInteger;
import org.h2.value.ValueNull;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/**
 * The ordinary table that stores the reservation's history, a row for each change. It is read and written in
 * transactions of its own, so the caller needs no rights on it and only committed rows count.
 */
public final class CapacityTable {
    public static final String NAME = "BI_ENGINE.CAPACITY_CHANGES";

    private static final int FORMAT_VERSION = 1;
    private static final String CREATE_TABLE = """
            CREATE CACHED TABLE "BI_ENGINE"."CAPACITY_CHANGES"(
                "CHANGE_NUMBER" BIGINT PRIMARY KEY,
                "FORMAT_VERSION" INTEGER NOT NULL,
                "CHANGE_TIME" TIMESTAMP(6) WITH TIME ZONE NOT NULL,
                "USER_NAME" CHARACTER VARYING,
                "PROJECT" CHARACTER VARYING,
                "LOCATION" CHARACTER VARYING NOT NULL,
                "SIZE_BYTES" BIGINT NOT NULL,
                "PREFERRED_TABLES" CHARACTER VARYING ARRAY NOT NULL)""";
    private static final String INSERT = """
            INSERT INTO "BI_ENGINE"."CAPACITY_CHANGES"("CHANGE_NUMBER", "FORMAT_VERSION", "CHANGE_TIME", "USER_NAME",
                "PROJECT", "LOCATION", "SIZE_BYTES", "PREFERRED_TABLES") VALUES (?, ?, ?, ?, ?, ?, ?, ?)""";

    private CapacityTable() {}

    public static @Nullable Table find(Database database) {
        Schema schema = database.findSchema("BI_ENGINE");
        return schema == null ? null : schema.findTableOrView(null, "CAPACITY_CHANGES");
    }

    /** Oldest first. Takes none of H2's locks, and throws if the table is damaged or in a later format. */
    public static List<CapacityChange> read(Database database, Table table) {
        try (ReadingSession reading = new ReadingSession(database, database.getSystemUser())) {
            SessionLocal session = reading.session();
            List<CapacityChange> changes = new ArrayList<>();
            Cursor rows = table.getScanIndex(session).find(session, null, null, false);
            while (rows.next()) {
                Row row = rows.get();
                changes.add(change(
                        session, name -> row.getValue(table.getColumn(name).getColumnId())));
            }
            changes.sort(Comparator.comparingLong(CapacityChange::number));
            return List.copyOf(changes);
        }
    }

    /** Adds a row and commits it, creating the table if need be. */
    public static void append(Database database, CapacityChange change) {
        inOwnTransaction(database, session -> {
            if (find(database) == null) {
                String owner = admins(database)
                        .findFirst()
                        .orElseThrow(() -> DbException.get(ErrorCode.ADMIN_RIGHTS_REQUIRED))
                        .getSQL(HasSQL.DEFAULT_SQL_FLAGS);
                update(session, "CREATE SCHEMA IF NOT EXISTS \"BI_ENGINE\" AUTHORIZATION " + owner);
                update(session, CREATE_TABLE);
            }
            Reservation reservation = change.reservation();
            Value[] tables = reservation.preferredTables().stream()
                    .map(path -> ValueVarchar.get(path.text()))
                    .toArray(Value[]::new);
            return update(
                    session,
                    INSERT,
                    ValueBigint.get(change.number()),
                    ValueInteger.get(FORMAT_VERSION),
                    JSR310Utils.offsetDateTimeToValue(change.time().atOffset(ZoneOffset.UTC)),
                    ValueVarchar.get(change.user()),
                    reservation.project() == null ? ValueNull.INSTANCE : ValueVarchar.get(reservation.project()),
                    ValueVarchar.get(reservation.location()),
                    ValueBigint.get(reservation.sizeBytes()),
                    ValueArray.get(tables, session));
        });
    }

    /** Passes the schema to another admin, if this user owns it and there is one. */
    public static void disown(User user) {
        Database database = user.getDatabase();
        Table table = find(database);
        if (table == null || !user.equals(table.getSchema().getOwner())) {
            return;
        }
        admins(database)
                .filter(admin -> !admin.equals(user))
                .findFirst()
                .ifPresent(heir -> inOwnTransaction(database, session -> {
                    database.lockMeta(session);
                    CatalogAccess.setOwner(table.getSchema(), heir);
                    database.updateMeta(session, table.getSchema());
                    return heir;
                }));
    }

    private static CapacityChange change(SessionLocal session, Function<String, Value> column) {
        int version = column.apply("FORMAT_VERSION").getInt();
        if (version != FORMAT_VERSION) {
            throw new IllegalArgumentException(
                    "it has format version " + version + ", and this release reads version " + FORMAT_VERSION);
        }
        List<String> stored = Stream.of(column.apply("PREFERRED_TABLES")
                        .convertToAnyArray(session)
                        .getList())
                .map(entry -> String.valueOf(entry.getString()))
                .toList();
        List<TablePath> tables = RecoveredList.entriesOf(stored, session.getDatabase()).stream()
                .map(entry -> TablePath.parse(entry)
                        .orElseThrow(() -> DbException.getInvalidValueException("PREFERRED_TABLES", entry)))
                .toList();
        String user = column.apply("USER_NAME").getString();
        return new CapacityChange(
                column.apply("CHANGE_NUMBER").getLong(),
                JSR310Utils.valueToInstant(column.apply("CHANGE_TIME"), session),
                user == null ? "" : user,
                new Reservation(
                        column.apply("PROJECT").getString(),
                        column.apply("LOCATION").getString(),
                        column.apply("SIZE_BYTES").getLong(),
                        tables));
    }

    /** Oldest first. The schema's owner may change the table, so it is an admin, whoever runs the statement. */
    private static Stream<User> admins(Database database) {
        return database.getAllUsersAndRoles().stream()
                .flatMap(owner -> owner instanceof User user && user.isAdmin() ? Stream.of(user) : Stream.empty())
                .sorted(Comparator.comparingInt(User::getId));
    }

    private static long update(SessionLocal session, String sql, Value... arguments) {
        Prepared statement = session.prepare(sql, false, true, null);
        for (int i = 0; i < arguments.length; i++) {
            statement.getParameters().get(i).setValue(arguments[i]);
        }
        return statement.update();
    }

    /** The session is not registered with the database, so it is not closed: that could close the database. */
    private static <T> T inOwnTransaction(Database database, Function<SessionLocal, T> work) {
        SessionLocal session = new SessionLocal(database, database.getSystemUser(), 0);
        try {
            return work.apply(session);
        } finally {
            // DDL cannot be rolled back, and a single-row insert that fails has written nothing.
            session.commit(true);
        }
    }
}
