package dev.biengine.accelerator.plan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/**
 * Remembers what an optimizer made of the latest shapes of plan. A shape holds nothing of a statement's own, so all sessions
 * and databases share them. Thread-safe.
 */
final class PlanCache {
    /** About 512 everyday shapes, and in a small heap fewer. */
    private static final long MAX_TOKENS =
            Math.min(1 << 18, Runtime.getRuntime().maxMemory() >> 12);

    private static final int MAX_SHAPE_LENGTH = 2_000;

    private final UnaryOperator<RelNode> optimizer;
    private final Cache<List<Object>, List<Object>> optimized = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_TOKENS)
            .<List<Object>, List<Object>>weigher((shape, better) -> shape.size() + better.size())
            .build();

    PlanCache(UnaryOperator<RelNode> optimizer) {
        this.optimizer = optimizer;
    }

    RelNode optimize(RelNode plan) {
        Shapes shapes = new Shapes();
        List<Object> shape = shapes.of(plan);
        List<Object> known = optimized.getIfPresent(shape);
        if (known != null) {
            return shapes.plan(known.iterator());
        }
        RelNode better = optimizer.apply(plan);
        int parts = shapes.partCount();
        List<Object> betterShape = shapes.of(better);
        if (shape.size() <= MAX_SHAPE_LENGTH && shapes.partCount() == parts) {
            optimized.put(shape, betterShape);
        }
        return better;
    }
}
