package dev.biengine.plugin.view;

import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.state.DatabaseState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.schema.Schema;
import org.h2.table.Column;
import org.h2.table.MetaTable;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** An INFORMATION_SCHEMA table whose rows are made for the session that reads it. */
abstract class SystemView extends MetaTable {
    static final TypeInfo TEXT = TypeInfo.TYPE_VARCHAR;
    static final TypeInfo NUMBER = TypeInfo.TYPE_BIGINT;
    static final TypeInfo TIME = TypeInfo.getTypeInfo(Value.TIMESTAMP_TZ, -1, 6, null);
    /** H2 has nothing like Google Cloud's project numbers. */
    static final Value PROJECT_NUMBER = ValueBigint.get(0);

    SystemView(Schema schema, int id, String name) {
        super(schema, id, 0);
        setMetaTableName(name);
    }

    /** Each row's values, which are then converted to the columns' types. */
    abstract Stream<Value[]> rows(SessionLocal reader, DatabaseState state);

    @Override
    @SuppressWarnings("NonApiType") // The signature is H2's.
    public final ArrayList<Row> generateRows(SessionLocal reader, @Nullable SearchRow first, @Nullable SearchRow last) {
        ArrayList<Row> rows = new ArrayList<>();
        rows(reader, DatabaseState.of(database)).forEachOrdered(values -> add(reader, rows, (Object[]) values));
        return rows;
    }

    /** Keeps H2 from reusing a result. */
    @Override
    public final long getMaxDataModificationId() {
        return Long.MAX_VALUE;
    }

    final void define(Column... definitions) {
        setColumns(definitions);
        setIndexes();
    }

    final Value projectId(Reservation reservation) {
        return text(reservation.project() != null ? reservation.project() : database.getShortName());
    }

    static TypeInfo rowOf(Column... fields) {
        LinkedHashMap<String, TypeInfo> types = new LinkedHashMap<>();
        for (Column field : fields) {
            types.put(field.getName(), field.getType());
        }
        return TypeInfo.getTypeInfo(Value.ROW, -1, -1, new ExtTypeInfoRow(types));
    }

    static TypeInfo arrayOf(TypeInfo element) {
        return TypeInfo.getTypeInfo(Value.ARRAY, -1, 0, element);
    }

    static Value text(@Nullable String text) {
        return text == null ? ValueNull.INSTANCE : ValueVarchar.get(text);
    }

    static Value time(Instant instant) {
        return DateTimeUtils.currentTimestamp(TimeZoneProvider.UTC, instant);
    }

    static Value array(SessionLocal reader, List<? extends Value> elements) {
        return ValueArray.get(elements.toArray(Value[]::new), reader);
    }

    static Value preferredTables(SessionLocal reader, Reservation reservation) {
        return array(
                reader,
                reservation.preferredTables().stream()
                        .map(path -> text(path.text()))
                        .toList());
    }
}
