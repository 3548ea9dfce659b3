package dev.biengine.plugin.informationschema;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import org.h2.engine.Database;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueDouble;
import org.h2.value.ValueNull;
import org.h2.value.ValueRow;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** A column of a system view, or a field of a ROW in one, and how it is computed from a {@code T}. */
record Field<T>(String name, TypeInfo type, Function<T, Value> value) {
    /** Where null stands for NULL. */
    interface Getter<T, V> {
        @Nullable
        V get(T source);
    }

    static <T> Field<T> text(String name, Getter<T, String> getter) {
        return of(name, TypeInfo.TYPE_VARCHAR, getter, ValueVarchar::get);
    }

    static <T> Field<T> number(String name, Getter<T, Long> getter) {
        return of(name, TypeInfo.TYPE_BIGINT, getter, ValueBigint::get);
    }

    static <T> Field<T> fraction(String name, Getter<T, Double> getter) {
        return of(name, TypeInfo.TYPE_DOUBLE, getter, ValueDouble::get);
    }

    static <T> Field<T> flag(String name, Getter<T, Boolean> getter) {
        return of(name, TypeInfo.TYPE_BOOLEAN, getter, ValueBoolean::get);
    }

    static <T> Field<T> time(String name, Getter<T, Instant> getter) {
        return of(
                name,
                TypeInfo.TYPE_TIMESTAMP_TZ,
                getter,
                instant -> DateTimeUtils.currentTimestamp(TimeZoneProvider.UTC, instant));
    }

    /** The database decides the letter case of the fields' names. */
    static <T, R> Field<T> row(Database database, String name, Getter<T, R> getter, List<Field<R>> fields) {
        LinkedHashMap<String, TypeInfo> types = new LinkedHashMap<>();
        fields.forEach(field -> types.put(database.sysIdentifier(field.name()), field.type()));
        TypeInfo type = TypeInfo.getTypeInfo(Value.ROW, -1, -1, new ExtTypeInfoRow(types));
        return of(
                name,
                type,
                getter,
                row -> ValueRow.get(
                        type,
                        fields.stream().map(field -> field.value().apply(row)).toArray(Value[]::new)));
    }

    /** An ARRAY with the name of its element. */
    static <T, E> Field<T> array(Getter<T, List<E>> getter, Field<E> element) {
        return of(
                element.name(),
                TypeInfo.getTypeInfo(Value.ARRAY, -1, 0, element.type()),
                getter,
                elements -> ValueArray.get(
                        element.type(), elements.stream().map(element.value()).toArray(Value[]::new), null));
    }

    private static <T, V> Field<T> of(String name, TypeInfo type, Getter<T, V> getter, Function<V, Value> toValue) {
        return new Field<>(name, type, source -> {
            V value = getter.get(source);
            return value == null ? ValueNull.INSTANCE : toValue.apply(value);
        });
    }
}
