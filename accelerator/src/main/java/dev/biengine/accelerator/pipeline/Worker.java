package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.Slice;
import java.util.List;

/** One thread's instance of a pipeline, from the scan to the sink. */
final class Worker<S extends Sink> {
    /** Leaves every step at once, since a join can make billions of rows of one batch. */
    private static final class SinkIsFull extends RuntimeException {
        SinkIsFull() {
            super(null, null, false, false);
        }
    }

    private final Scanner scanner;
    private final S sink;
    private boolean done;

    Worker(List<ScanFilter> scanFilters, List<Step> steps, S sink, Frame frame, StatementContext statement) {
        this.sink = sink;
        Sink head = batch -> {
            sink.push(batch);
            if (sink.isFull()) {
                throw new SinkIsFull();
            }
        };
        for (int i = steps.size() - 1; i >= 0; i--) {
            head = steps.get(i).open(frame, head, statement);
        }
        Sink first = head;
        scanner = new Scanner(scanFilters, frame, batch -> {
            statement.checkCancelled();
            first.push(batch);
        });
    }

    S sink() {
        return sink;
    }

    void scan(int morsel, Slice slice) {
        try {
            if (!done) {
                scanner.scan(morsel, slice);
            }
        } catch (SinkIsFull e) {
            done = true;
        }
    }
}
