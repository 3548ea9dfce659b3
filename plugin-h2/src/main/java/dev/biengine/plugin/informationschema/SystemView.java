package dev.biengine.plugin.informationschema;

import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.state.DatabaseState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.result.DefaultRow;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.schema.Schema;
import org.h2.table.Column;
import org.h2.table.MetaTable;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** An INFORMATION_SCHEMA table with a row for each {@code T} that the reading session may see. */
final class SystemView<T> extends MetaTable {
    interface Source<T> {
        Stream<T> rows(SessionLocal reader, DatabaseState state);
    }

    private final List<Field<T>> fields;
    private final Source<T> source;

    SystemView(Schema schema, int id, String name, List<Field<T>> fields, Source<T> source) {
        super(schema, id, 0);
        this.fields = fields;
        this.source = source;
        setMetaTableName(name);
        setColumns(
                fields.stream().map(field -> column(field.name(), field.type())).toArray(Column[]::new));
        ReleaseAccess.setIndexes(this);
    }

    @Override
    @SuppressWarnings("NonApiType") // The signature is H2's.
    public ArrayList<Row> generateRows(SessionLocal reader, @Nullable SearchRow first, @Nullable SearchRow last) {
        ArrayList<Row> rows = new ArrayList<>();
        source.rows(reader, DatabaseState.of(database)).forEachOrdered(row -> rows.add(new LazyRow(row, rows.size())));
        return rows;
    }

    /** Keeps H2 from reusing a result. */
    @Override
    public long getMaxDataModificationId() {
        return Long.MAX_VALUE;
    }

    /** Computes only the columns that the query reads: most rows fail its filter on the first. */
    private final class LazyRow extends DefaultRow {
        private final T row;

        LazyRow(T row, int number) {
            super(new Value[fields.size()], 1);
            this.row = row;
            setKey(number);
        }

        @Override
        public Value getValue(int column) {
            if (column != ROWID_INDEX && data[column] == null) {
                data[column] = fields.get(column).value().apply(row);
            }
            return super.getValue(column);
        }

        @Override
        public Value[] getValueList() {
            for (int column = 0; column < data.length; column++) {
                data[column] = getValue(column);
            }
            return data;
        }
    }
}
