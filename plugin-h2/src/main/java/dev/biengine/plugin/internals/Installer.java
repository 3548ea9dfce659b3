package dev.biengine.plugin.internals;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.h2.engine.Constants;

/** Checks the H2 on the class path and, only if all is well, defines the patched classes in place of H2's own. */
public final class Installer {

    private static final String USE_SUPPORTED_VERSION =
            "Use the stock jar of one of these versions of H2: " + String.join(", ", Release.SUPPORTED) + ".";

    private Installer() {}

    /** Returns what stood in the way and what to do about it, or nothing on success. Call it once. */
    public static Optional<String> install() {
        String version;
        try {
            version = Constants.VERSION;
        } catch (LinkageError e) {
            return Optional.of("H2 is not on its class path. " + USE_SUPPORTED_VERSION);
        }
        if (!Release.SUPPORTED.contains(version)) {
            return Optional.of("H2 " + version + " is not supported. " + USE_SUPPORTED_VERSION);
        }
        if (!isVisibleToH2()) {
            return Optional.of("H2's class loader cannot see it. Put both jars on the same class path.");
        }
        List<ClassPatch> patches;
        try {
            Accessors.resolveAll();
            patches = Patches.prepare();
        } catch (IOException | ReflectiveOperationException | LinkageError | IllegalArgumentException e) {
            return Optional.of("this build of H2 " + version + " differs from the released one (" + e.getMessage()
                    + "). " + USE_SUPPORTED_VERSION);
        }
        return define(patches);
    }

    private static Optional<String> define(List<ClassPatch> patches) {
        try {
            for (ClassPatch patch : patches) {
                patch.define();
            }
            return Optional.empty();
        } catch (LinkageError e) {
            return Optional.of(
                    "H2 was already in use when it was installed. Call dev.biengine.BiEngine.install() before"
                            + " opening a database, use the driver dev.biengine.Driver, or start Java with -javaagent and"
                            + " BI Engine's jar.");
        } catch (IllegalAccessException | SecurityException e) {
            return Optional.of("H2's classes cannot be patched (" + e.getMessage() + "). " + USE_SUPPORTED_VERSION);
        }
    }

    private static boolean isVisibleToH2() {
        try {
            return Class.forName(Installer.class.getName(), false, Constants.class.getClassLoader()) == Installer.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
