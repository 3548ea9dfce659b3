package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Frame;

/** Takes batches on one thread, in the source's order. Each branch of a pipeline brings a frame of its own. */
@FunctionalInterface
public interface Sink {
    /** Takes the frame's current batch, which is not empty. May change the frame. */
    void push(Frame frame);

    /** Whether the rest of the source is of no use. */
    default boolean isFull() {
        return false;
    }
}
