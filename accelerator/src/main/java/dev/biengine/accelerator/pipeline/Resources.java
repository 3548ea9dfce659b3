package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Slots;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;

/** What all the pipelines of one statement share. */
public record Resources(StatementContext statement, QueryMemory memory, Slots slots) {
    public int batchRows() {
        return statement.settings().batchRows();
    }

    /** A frame for batches out of at most this many rows. */
    public Frame newFrame(double maxRows) {
        return new Frame(slots, (int) Math.max(1, Math.min(maxRows, batchRows())));
    }
}
