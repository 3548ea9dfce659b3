package dev.biengine.plugin.value;

import dev.biengine.plugin.internals.ValueAccess;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.h2.engine.Database;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.db.ValueDataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/** A value that may be cached, in the bytes that H2 would write to its file. */
public final class ValueBytes {
    private static final ValueDataType WRITER = new ValueDataType();

    private ValueBytes() {}

    public static byte[] of(Value value) {
        // A buffer that is too small grows by a megabyte at once.
        WriteBuffer buffer = new WriteBuffer(Math.addExact(value.getMemory(), value.getMemory() / 2 + 32));
        WRITER.write(buffer, value);
        return Arrays.copyOf(buffer.getBuffer().array(), buffer.position());
    }

    static Value toValue(ByteBuffer bytes, TypeInfo type, Database database) {
        return ValueAccess.read(new ValueDataType(database, null), bytes, type);
    }
}
