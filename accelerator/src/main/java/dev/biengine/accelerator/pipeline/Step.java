package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.List;

/** A stage of a pipeline, which may change which rows a batch has. Thread-safe. */
public interface Step {
    /** Makes one thread's instance, which passes its rows on to {@code next}. */
    Sink open(Frame frame, Sink next, StatementContext statement);

    /** What the step evaluates. */
    List<Expression> expressions();

    /** Called when all threads of a run are done, once for each branch that has the step. */
    default void finishRun() {}
}
