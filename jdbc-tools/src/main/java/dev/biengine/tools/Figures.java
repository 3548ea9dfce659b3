package dev.biengine.tools;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** Writes counts, times and ratios with as many digits as they deserve. A figure that was not measured is NaN. */
public final class Figures {
    private Figures() {}

    public static String millis(double value) {
        return format(value, " ms");
    }

    public static String rows(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
    }

    public static String ratio(double value) {
        return format(value, "x");
    }

    /** Leaves out figures that were not measured. */
    public static double geometricMean(DoubleStream values) {
        return Math.exp(values.filter(Double::isFinite).map(Math::log).average().orElse(Double.NaN));
    }

    private static String format(double value, String unit) {
        int decimals = value < 10 ? 2 : value < 100 ? 1 : 0;
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%,." + decimals + "f", value) + unit;
    }
}
