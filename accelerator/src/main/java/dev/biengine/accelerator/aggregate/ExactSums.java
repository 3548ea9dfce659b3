package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.runtime.QueryMemory;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * Sums of finite doubles that are rounded only once, at the end, and so depend on nothing but their terms. A sum is two
 * doubles, of which the second takes the first's rounding errors; what that in turn loses is rare, and kept apart.
 */
final class ExactSums {
    /** An entry of a map, with a decimal of several hundred digits. */
    private static final int BYTES_PER_LOSS = 400;

    private final QueryMemory memory;
    private double[] parts = new double[0];
    private double[] thirds = new double[0];
    private final Map<Integer, BigDecimal> lost = new HashMap<>();

    ExactSums(QueryMemory memory) {
        this.memory = memory;
    }

    void resize(int capacity) {
        parts = Arrays.copyOf(parts, Math.multiplyExact(2, capacity));
        thirds = Arrays.copyOf(thirds, capacity);
    }

    void add(int sum, double value) {
        double first = parts[2 * sum] + value;
        double error = errorOf(parts[2 * sum], value, first);
        double second = parts[2 * sum + 1] + error;
        double rest = errorOf(parts[2 * sum + 1], error, second);
        parts[2 * sum] = first;
        parts[2 * sum + 1] = second;
        if (rest != 0) {
            addRest(sum, rest);
        }
    }

    /** Adds one of another instance's sums, or of this one's, times 1 or -1. */
    void add(int sum, ExactSums other, int theirs, int sign) {
        add(sum, sign * other.parts[2 * theirs]);
        add(sum, sign * other.parts[2 * theirs + 1]);
        addRest(sum, sign * other.thirds[theirs]);
        BigDecimal theirLoss = other.lost.isEmpty() ? null : other.lost.get(theirs);
        if (theirLoss != null) {
            lose(sum, sign > 0 ? theirLoss : theirLoss.negate());
        }
    }

    /** The nearest double. */
    double get(int sum) {
        double nearest = parts[2 * sum] + parts[2 * sum + 1];
        if (!lost.isEmpty() && lost.containsKey(sum)) {
            return exactly(sum).doubleValue();
        }
        // A third part seldom matters: only if it can reach the middle between two doubles.
        double doubt = 2 * Math.abs(thirds[sum]);
        double error = errorOf(parts[2 * sum], parts[2 * sum + 1], nearest);
        doubt = doubt == 0 ? 0 : Math.max(doubt, Math.ulp(error));
        return nearest + (error + doubt) == nearest && nearest + (error - doubt) == nearest
                ? nearest
                : exactly(sum).doubleValue();
    }

    /** Whether it may end within so many places after the point, which a double does alike in binary and in decimal. */
    boolean mayEndWithin(int sum, int places) {
        double units = Math.scalb(parts[2 * sum], places);
        double rest = Math.scalb(parts[2 * sum + 1], places);
        double fraction = (units - Math.rint(units)) + (rest - Math.rint(rest));
        return fraction == Math.rint(fraction);
    }

    BigDecimal exactly(int sum) {
        return DoubleStream.of(parts[2 * sum], parts[2 * sum + 1], thirds[sum])
                .mapToObj(BigDecimal::new)
                .reduce(lost.getOrDefault(sum, BigDecimal.ZERO), BigDecimal::add);
    }

    private void addRest(int sum, double rest) {
        double third = thirds[sum] + rest;
        double error = errorOf(thirds[sum], rest, third);
        thirds[sum] = third;
        if (error != 0) {
            lose(sum, new BigDecimal(error));
        }
    }

    private void lose(int sum, BigDecimal amount) {
        if (!lost.containsKey(sum)) {
            memory.reserve(BYTES_PER_LOSS);
        }
        lost.merge(sum, amount, BigDecimal::add);
    }

    /** What rounding took from {@code sum}, which is that of the other two. */
    private static double errorOf(double left, double right, double sum) {
        double added = sum - left;
        return (left - (sum - added)) + (right - added);
    }
}
