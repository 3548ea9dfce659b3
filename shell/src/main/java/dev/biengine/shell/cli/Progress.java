package dev.biengine.shell.cli;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar: redrawn in place on a terminal, and a line now and then in a log. Quick work shows none. */
public final class Progress implements AutoCloseable {
    private static final Duration QUICK = Duration.ofSeconds(1);
    private static final int WIDTH = 78;

    private final PrintWriter err;
    private final boolean inPlace = Terminal.isAttached();
    private final long start = System.nanoTime();
    private final ProgressBar bar;
    private volatile String shown = "";

    public Progress(PrintWriter err, String task, long total) {
        this(err, new ProgressBarBuilder().setTaskName(task).setInitialMax(total));
    }

    public static Progress ofBytes(PrintWriter err, String task, long total) {
        return new Progress(
                err,
                new ProgressBarBuilder().setTaskName(task).setInitialMax(total).setUnit(" MB", 1_000_000));
    }

    private Progress(PrintWriter err, ProgressBarBuilder builder) {
        this.err = err;
        this.bar = builder.setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(inPlace ? 200 : 5000)
                .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                .build();
    }

    public void advance(long steps) {
        bar.stepBy(steps);
    }

    private void show(String line) {
        if (System.nanoTime() - start > QUICK.toNanos() && !line.equals(shown)) {
            shown = line;
            err.append(inPlace ? '\r' + line : line + System.lineSeparator()).flush();
        }
    }

    @Override
    public void close() {
        bar.close();
        if (!shown.isEmpty() && inPlace) {
            err.println();
        }
    }
}
