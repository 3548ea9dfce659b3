package dev.biengine;

/** The entry point of {@code -javaagent}, for programs whose code cannot be changed. */
public final class Agent {
    private Agent() {}

    public static void premain(String arguments) {
        // The warning has been given. An exception from here would make the JVM abort as if it had crashed.
        if (!BiEngine.install(false) && Boolean.getBoolean(BiEngine.STRICT)) {
            System.exit(1);
        }
    }
}
