package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A way to pair the rows of a pipeline with stored ones. Its flows have the stored columns. */
sealed interface Pairing permits Probe, Expansion {
    /** The rows of an inner join. */
    Flow inner();

    /**
     * The rows of a left join.
     *
     * @param residual compiles the rest of the join condition over candidate pairs; null if there is none
     */
    Flow left(@Nullable Function<Flow, Expression> residual);
}
