package dev.biengine.shell.load;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.convert.Names;
import dev.biengine.shell.load.convert.Source;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.tools.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.h2.engine.Constants;
import org.h2.util.HasSQL;
import org.h2.value.DataType;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/** The columns of a new table: those of all its files, in types that hold the values of each. */
final class Definition {
    private final Names spelling;
    private final List<String> names = new ArrayList<>();
    private final List<TypeInfo> types = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    Definition(Names spelling) {
        this.spelling = spelling;
    }

    void add(InputFile file, Source.Column column) {
        String place = file.path() + ", column " + column.name();
        if (column.name().isEmpty() || column.name().length() > Constants.MAX_IDENTIFIER_LENGTH) {
            throw new UserError(file.path() + ", column " + InputFile.excerpt(column.name())
                    + ": A name must have from 1 to " + Constants.MAX_IDENTIFIER_LENGTH + " characters");
        }
        column.note().ifPresent(notes::add);
        int index = Names.indexOf(column.name(), names);
        if (index < 0) {
            names.add(spelling.stored(column.name()));
            types.add(column.type());
        } else {
            types.set(index, common(types.get(index), column.type(), place));
        }
    }

    private TypeInfo common(TypeInfo earlier, TypeInfo next, String place) {
        Set<Integer> kinds = new HashSet<>(List.of(earlier.getValueType(), next.getValueType()));
        kinds.remove(Value.NULL);
        boolean nested = kinds.contains(Value.ROW) || kinds.contains(Value.ARRAY);
        if (earlier.getValueType() == Value.NULL || sql(earlier).equals(sql(next))) {
            return next.getValueType() == Value.NULL ? earlier : next;
        }
        if (next.getValueType() == Value.NULL) {
            return earlier;
        }
        if (!nested
                && (kinds.size() == 1
                        || kinds.stream().allMatch(DataType::isNumericType)
                        || kinds.equals(Set.of(Value.DATE, Value.TIMESTAMP)))) {
            return TypeInfo.getHigherType(earlier, next);
        }
        if (nested || kinds.contains(Value.VARBINARY)) {
            throw new UserError(place + ": It is " + sql(next) + ", but " + sql(earlier)
                    + " in an earlier file. Create the table first");
        }
        notes.add(
                place + ": Kept as text, as it is " + sql(next) + " here and " + sql(earlier) + " in an earlier file");
        return TypeInfo.TYPE_VARCHAR;
    }

    /** Why columns that look typed are text. */
    List<String> notes() {
        return notes;
    }

    /** The list for CREATE TABLE, with a column on each line. */
    String sql() {
        if (names.isEmpty()) {
            throw new UserError("There are no columns to load");
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> Sql.quote(names.get(i)) + " " + sql(types.get(i)))
                .collect(Collectors.joining(",\n  ", "(\n  ", "\n)"));
    }

    private String sql(TypeInfo type) {
        return switch (type.getValueType()) {
            case Value.NULL, Value.VARCHAR -> "VARCHAR";
            case Value.VARBINARY -> "VARBINARY";
            case Value.JSON -> "JSON";
            case Value.ARRAY -> sql((TypeInfo) type.getExtTypeInfo()) + " ARRAY";
            case Value.ROW ->
                ((ExtTypeInfoRow) type.getExtTypeInfo())
                        .getFields().stream()
                                .map(field -> Sql.quote(spelling.stored(field.getKey())) + " " + sql(field.getValue()))
                                .collect(Collectors.joining(", ", "ROW(", ")"));
            default -> type.getSQL(HasSQL.DEFAULT_SQL_FLAGS);
        };
    }
}
