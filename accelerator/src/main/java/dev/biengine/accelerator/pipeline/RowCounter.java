package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Counts the rows that pass, and changes nothing else. Of several runs of a pipeline, the largest counts. */
public final class RowCounter implements Step {
    private final LongAdder running = new LongAdder();
    private final long unrun;
    private long most = -1;

    /** For the end of this pipeline. */
    public RowCounter(Pipeline rows) {
        // Stored rows are often taken over without a run.
        unrun = rows.isBareScan() ? rows.sourceRows() : 0;
    }

    public long count() {
        return most < 0 ? unrun : most;
    }

    @Override
    public Sink open(Frame ownFrame, Sink next, StatementContext statement) {
        return frame -> {
            running.add(frame.count());
            next.push(frame);
        };
    }

    @Override
    public List<Expression> expressions() {
        return List.of();
    }

    @Override
    public void finishRun() {
        most = Math.max(most, running.sumThenReset());
    }
}
