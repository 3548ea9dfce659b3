package dev.biengine.accelerator.aggregate;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * Sums of finite doubles that are rounded only once, at the end, and so depend on nothing but their terms. A sum is two
 * doubles, of which the second takes the first's rounding errors; what that in turn loses is rare, and kept apart.
 */
public final class ExactSums {
    private double[] parts = new double[0];
    private double[] thirds = new double[0];
    private final Map<Integer, BigDecimal> lost = new HashMap<>();

    public void resize(int capacity) {
        parts = Arrays.copyOf(parts, Math.multiplyExact(2, capacity));
        thirds = Arrays.copyOf(thirds, capacity);
    }

    public void add(int sum, double value) {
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

    /** Adds one of another instance's sums. */
    public void add(int sum, ExactSums other, int theirs) {
        add(sum, other.parts[2 * theirs]);
        add(sum, other.parts[2 * theirs + 1]);
        addRest(sum, other.thirds[theirs]);
        BigDecimal theirLoss = other.lost.isEmpty() ? null : other.lost.get(theirs);
        if (theirLoss != null) {
            lost.merge(sum, theirLoss, BigDecimal::add);
        }
    }

    /** The nearest double. */
    public double get(int sum) {
        BigDecimal loss = lost.isEmpty() ? null : lost.get(sum);
        if (thirds[sum] == 0 && loss == null) {
            return parts[2 * sum] + parts[2 * sum + 1];
        }
        return DoubleStream.of(parts[2 * sum], parts[2 * sum + 1], thirds[sum])
                .mapToObj(BigDecimal::new)
                .reduce(loss == null ? BigDecimal.ZERO : loss, BigDecimal::add)
                .doubleValue();
    }

    private void addRest(int sum, double rest) {
        double third = thirds[sum] + rest;
        double error = errorOf(thirds[sum], rest, third);
        thirds[sum] = third;
        if (error != 0) {
            lost.merge(sum, new BigDecimal(error), BigDecimal::add);
        }
    }

    /** What rounding took from {@code sum}, which is that of the other two. */
    private static double errorOf(double left, double right, double sum) {
        double added = sum - left;
        return (left - (sum - added)) + (right - added);
    }
}
