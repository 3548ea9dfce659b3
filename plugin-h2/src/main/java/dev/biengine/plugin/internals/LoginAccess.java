package dev.biengine.plugin.internals;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import org.h2.engine.User;

/** How H2 admits users. Resolved on first use, since only {@code serve} needs it. */
public final class LoginAccess {
    private static final MethodHandle VALIDATE =
            Members.method(User.class, "validateUserPasswordHash", boolean.class, byte[].class);

    private LoginAccess() {}

    /** Call it once. Throws a {@link LinkageError} if a database has been opened, or the console loaded. */
    public static void installHooks() throws IOException, IllegalAccessException {
        for (ClassPatch patch : Patches.prepareForServers()) {
            patch.define();
        }
    }

    /** Whether a client that sends this hash of a name and a password is that user. */
    public static boolean accepts(User user, byte[] hash) {
        try {
            return (boolean) VALIDATE.invokeExact(user, hash);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }
}
