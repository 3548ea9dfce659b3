package dev.biengine.plugin.value;

import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.ListLayout;
import dev.biengine.accelerator.value.LongLayout;
import dev.biengine.plugin.internals.ValueAccess;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.h2.engine.Database;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBinary;
import org.h2.value.ValueCollectionBase;
import org.h2.value.ValueJson;
import org.h2.value.ValueNull;
import org.h2.value.ValueRow;
import org.h2.value.ValueVarbinary;

/** The layouts of H2's types. */
final class H2Layouts {
    private H2Layouts() {}

    static Layout of(H2ValueType type) {
        int valueType = type.info().getValueType();
        return switch (type.kind()) {
            case TEXT -> new Text(valueType, type.isPlainText());
            case BINARY, UUID, JSON -> new Raw(valueType);
            case BOOLEAN, INTEGER, DATE, REAL, DOUBLE -> new LongLayout(type);
            case LIST -> new Members(type.info(), type.database());
            default -> new AsInFile(type.info(), type.database());
        };
    }

    /** CHAR, VARCHAR or VARCHAR_IGNORECASE. */
    private record Text(int valueType, boolean isOrdered) implements Layout {
        @Override
        public byte[] toBytes(Object value) {
            return Cesu8.encode(((Value) value).getString());
        }

        @Override
        public Object fromBytes(byte[] bytes, int from, int to) {
            return H2ValueType.text(valueType, Cesu8.decode(bytes, from, to));
        }
    }

    /** BINARY, VARBINARY, UUID or JSON. */
    private record Raw(int valueType) implements Layout {
        @Override
        public byte[] toBytes(Object value) {
            return ((Value) value).getBytesNoCopy();
        }

        @Override
        public Object fromBytes(byte[] bytes, int from, int to) {
            return switch (valueType) {
                case Value.UUID ->
                    ValueAccess.uuid(Words.getNumber(bytes, from), Words.getNumber(bytes, from + Long.BYTES));
                case Value.JSON -> ValueJson.getInternal(Arrays.copyOfRange(bytes, from, to));
                case Value.BINARY -> ValueBinary.getNoCopy(Arrays.copyOfRange(bytes, from, to));
                default -> ValueVarbinary.getNoCopy(Arrays.copyOfRange(bytes, from, to));
            };
        }

        @Override
        public boolean isOrdered() {
            return true;
        }

        @Override
        public int width() {
            return valueType == Value.UUID ? 2 * Long.BYTES : VARYING;
        }
    }

    /** What H2 writes to its file. For a LOB that is only where to find it, unless it is short enough to lie in its row. */
    private record AsInFile(TypeInfo type, Database database) implements Layout {
        @Override
        public byte[] toBytes(Object value) {
            return ValueBytes.of((Value) value);
        }

        @Override
        public Object fromBytes(byte[] bytes, int from, int to) {
            return ValueBytes.toValue(ByteBuffer.wrap(bytes, from, to - from), type, database);
        }

        @Override
        public boolean isOrdered() {
            return false;
        }
    }

    /** ARRAY or ROW. */
    private record Members(TypeInfo type, Database database, List<H2ValueType> types, List<Layout> layouts)
            implements ListLayout {
        Members(TypeInfo type, Database database) {
            this(
                    type,
                    database,
                    H2ValueType.memberTypes(type)
                            .map(member -> new H2ValueType(member, database))
                            .toList());
        }

        private Members(TypeInfo type, Database database, List<H2ValueType> types) {
            this(type, database, types, types.stream().map(H2ValueType::layout).toList());
        }

        @Override
        public boolean isArray() {
            return type.getValueType() == Value.ARRAY;
        }

        @Override
        public H2ValueType memberType(int index) {
            return types.get(isArray() ? 0 : index);
        }

        @Override
        public byte[] toBytes(Object value) {
            Value[] members = ((ValueCollectionBase) value).getList();
            byte[][] parts = new byte[members.length][];
            int length = Integer.BYTES;
            for (int i = 0; i < members.length; i++) {
                if (!(members[i] instanceof ValueNull)
                        && members[i].getValueType() != memberType(i).info().getValueType()) {
                    byte[] whole = ValueBytes.of((Value) value);
                    byte[] marked = new byte[Integer.BYTES + whole.length];
                    buffer(marked).putInt(IRREGULAR).put(whole);
                    return marked;
                }
                parts[i] = members[i] instanceof ValueNull
                        ? new byte[0]
                        : layoutAt(i).toBytes(members[i]);
                length = Math.addExact(length, Integer.BYTES + parts[i].length);
            }
            byte[] all = new byte[length];
            ByteBuffer bytes = buffer(all).putInt(members.length);
            for (int i = 0; i < members.length; i++) {
                bytes.putInt(members[i] instanceof ValueNull ? NULL : parts[i].length)
                        .put(parts[i]);
            }
            return all;
        }

        @Override
        public Object fromBytes(byte[] bytes, int from, int to) {
            ByteBuffer numbers = buffer(bytes);
            int at = from + Integer.BYTES;
            if (numbers.getInt(from) == IRREGULAR) {
                return new AsInFile(type, database).fromBytes(bytes, at, to);
            }
            Value[] members = new Value[numbers.getInt(from)];
            for (int i = 0; i < members.length; i++) {
                int length = numbers.getInt(at);
                at += Integer.BYTES;
                members[i] = length == NULL
                        ? ValueNull.INSTANCE
                        : (Value) layoutAt(i).fromBytes(bytes, at, at + length);
                at += Math.max(0, length);
            }
            return isArray() ? ValueArray.get(memberType(0).info(), members, database) : ValueRow.get(type, members);
        }

        @Override
        public boolean isOrdered() {
            return false;
        }

        private Layout layoutAt(int index) {
            return layouts.get(isArray() ? 0 : index);
        }

        private static ByteBuffer buffer(byte[] bytes) {
            return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
