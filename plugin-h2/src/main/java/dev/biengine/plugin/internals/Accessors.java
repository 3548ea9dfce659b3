package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandles;
import java.util.List;

/** The start-up check that this H2 has every non-public member that the plugin uses. */
final class Accessors {
    private Accessors() {}

    /** Those that do not wait for their first use. None may load Calcite or Arrow when it is initialized. */
    private static List<Class<?>> all() {
        return List.of(
                // One class a line, in alphabetical order.
                AnalysisAccess.class,
                CatalogAccess.class,
                CommandAccess.class,
                CommentAccess.class,
                ExpressionAccess.class,
                PlannerAccess.class,
                QueryAccess.class,
                ReleaseAccess.class,
                SnapshotAccess.class,
                StatementTypes.class,
                ValueAccess.class,
                WriteAccess.class);
    }

    /** Resolves all handles, and throws a {@link LinkageError} that names the first missing member. */
    static void resolveAll() throws IllegalAccessException {
        for (Class<?> accessor : all()) {
            MethodHandles.lookup().ensureInitialized(accessor);
        }
    }
}
