package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.h2.engine.Constants;
import org.h2.util.ScriptReader;
import org.jspecify.annotations.Nullable;

/** The non-public parts of H2's {@code ScriptReader}. Resolved on first use, since that class is patched. */
public final class ScriptReaderAccess {
    private static final MethodHandle READ = Members.method(ScriptReader.class, "readStatementLoop", String.class);
    private static final VarHandle BUFFER = Members.field(ScriptReader.class, "buffer", char[].class);
    private static final VarHandle POSITION = Members.field(ScriptReader.class, "bufferPos", int.class);
    private static final VarHandle END = Members.field(ScriptReader.class, "bufferEnd", int.class);
    private static final VarHandle EXHAUSTED = Members.field(ScriptReader.class, "endOfFile", boolean.class);

    private ScriptReaderAccess() {}

    /** Up to the next semicolon by H2's rules; null at the end. */
    public static @Nullable String read(ScriptReader reader) {
        try {
            return (String) READ.invokeExact(reader);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Whether the last read ended with the input rather than at a semicolon. */
    public static boolean isExhausted(ScriptReader reader) {
        return (boolean) EXHAUSTED.get(reader);
    }

    /** Makes the reader go on with this text, and then with what it has not read yet. */
    public static void unread(ScriptReader reader, String text) {
        int position = (int) POSITION.get(reader);
        String ahead = isExhausted(reader)
                ? text
                : text + new String((char[]) BUFFER.get(reader), position, (int) END.get(reader) - position);
        // H2 relies on room for one more read.
        BUFFER.set(reader, Arrays.copyOf(ahead.toCharArray(), ahead.length() + 2 * Constants.IO_BUFFER_SIZE));
        POSITION.set(reader, 0);
        END.set(reader, ahead.length());
        EXHAUSTED.set(reader, false);
    }
}
