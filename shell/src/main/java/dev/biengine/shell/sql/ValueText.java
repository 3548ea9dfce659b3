package dev.biengine.shell.sql;

import java.util.HexFormat;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** How a value is spelled in a result. */
final class ValueText {
    private ValueText() {}

    /** H2's own text, but hexadecimal for bytes, which H2 would decode as UTF-8. */
    static @Nullable String of(Value value) {
        return switch (value.getValueType()) {
            case Value.BINARY, Value.VARBINARY, Value.BLOB, Value.JAVA_OBJECT ->
                HexFormat.of().formatHex(value.getBytes());
            default -> value.getString();
        };
    }
}
