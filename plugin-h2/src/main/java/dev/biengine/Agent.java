package dev.biengine;

/** The entry point of {@code -javaagent}, for programs whose code cannot be changed. */
public final class Agent {
    private Agent() {}

    public static void premain(String arguments) {
        BiEngine.install();
    }
}
