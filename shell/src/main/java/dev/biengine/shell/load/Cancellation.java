package dev.biengine.shell.load;

import dev.biengine.shell.cli.UserError;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;

/** Holds the JVM's exit back after Ctrl+C, until the load has noticed it and undone its work. */
final class Cancellation implements AutoCloseable {
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread hook;
    private volatile boolean requested;

    Cancellation(PrintWriter err) {
        hook = new Thread(() -> {
            requested = true;
            err.println(System.lineSeparator() + "Cancelling...");
            ended.join();
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void check() {
        if (requested) {
            throw new UserError("Cancelled");
        }
    }

    @Override
    public void close() {
        ended.complete(true);
        if (!requested) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }
}
