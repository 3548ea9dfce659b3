package dev.biengine.sqltests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * The random decisions behind one query, made so that it can be simplified.
 *
 * <p>Each decision is known by its place in a tree of {@link #nested} scopes, and 0 is always the simplest outcome.
 * Forcing one to 0 therefore changes its own scope, and leaves the rest of the query as it was.
 */
final class Choices {
    private final Set<Feature> features;
    private final Set<Long> forcedToZero;
    private final List<Long> taken = new ArrayList<>();
    private SplittableRandom scope;

    Choices(long seed, Set<Feature> features, Set<Long> forcedToZero) {
        this.scope = new SplittableRandom(seed);
        this.features = features;
        this.forcedToZero = forcedToZero;
    }

    int below(int bound) {
        long decision = scope.nextLong();
        return outcome(decision, Math.floorMod(decision, bound));
    }

    boolean percent(int chance) {
        long decision = scope.nextLong();
        return outcome(decision, Math.floorMod(decision, 100) < chance ? 1 : 0) == 1;
    }

    boolean percent(int chance, Feature feature) {
        return percent(has(feature) ? chance : 0);
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    <T> T of(List<T> options) {
        return options.get(below(options.size()));
    }

    String of(String... options) {
        return options[below(options.length)];
    }

    <T> T nested(Supplier<T> part) {
        SplittableRandom outer = scope;
        scope = new SplittableRandom(outer.nextLong());
        T result = part.get();
        scope = outer;
        return result;
    }

    /** From 1 to {@code most} parts, each of which can be dropped on its own. */
    <T> List<T> several(int most, Supplier<T> part) {
        List<T> parts = new ArrayList<>();
        for (int i = 0; i < most; i++) {
            boolean needed = i == most - 1 && parts.isEmpty();
            nested(() -> (percent(55) || needed) && parts.add(nested(part)));
        }
        return parts;
    }

    /** The decisions so far that were not 0. */
    List<Long> taken() {
        return taken;
    }

    private int outcome(long decision, int drawn) {
        if (drawn == 0 || forcedToZero.contains(decision)) {
            return 0;
        }
        taken.add(decision);
        return drawn;
    }
}
