package dev.biengine.shell.cli;

/** Tells a person at a terminal from a pipe. */
public final class Terminal {
    private Terminal() {}

    /** Whether standard input and output both are a terminal. */
    @SuppressWarnings("SystemConsoleNull")
    public static boolean isAttached() {
        // Otherwise Java 22 to 24 have a console even in a pipe.
        System.setProperty("jdk.console", "java.base");
        return System.console() != null;
    }
}
