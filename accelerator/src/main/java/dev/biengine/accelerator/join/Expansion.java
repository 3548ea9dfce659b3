package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Supplied;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.value.Domain;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A join in which a row may match several stored ones.
 *
 * @param payload the stored rows, by place
 * @param fanOut how many places a row is expected to get
 * @param most how many it can get
 */
record Expansion(Pipeline rows, Matches matches, Relation payload, double fanOut, int most) implements Pairing {
    @Override
    public Flow inner() {
        Supplied place = place(false);
        return new Flow(expand(place, false, null), Probe.gather(place, 0, payload));
    }

    @Override
    public Flow left(@Nullable Function<Flow, Expression> residual) {
        Supplied place = place(true);
        List<Expression> columns = Probe.gather(place, 0, payload);
        Expression holds = residual == null ? null : residual.apply(new Flow(expand(place, false, null), columns));
        return new Flow(expand(place, true, holds), columns);
    }

    private Supplied place(boolean nullable) {
        return new Supplied(Domain.ofNumbers(0, payload.rowCount() - 1L, nullable));
    }

    private Pipeline expand(Supplied place, boolean outer, @Nullable Expression residual) {
        return rows.then(new ExpandStep(matches, place, outer, residual), fanOut, most);
    }
}
