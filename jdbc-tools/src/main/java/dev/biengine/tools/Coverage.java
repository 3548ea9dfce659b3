package dev.biengine.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts how many queries were accelerated, and why the others were not. */
public final class Coverage {
    private static final int REASONS_SHOWN = 15;

    private final Map<String, Integer> modes = new TreeMap<>();
    private final Map<Acceleration.Reason, List<String>> queriesByReason = new LinkedHashMap<>();
    private int queries;
    private int full;

    public void add(String queryName, Acceleration acceleration) {
        queries++;
        full += acceleration.isFull() ? 1 : 0;
        modes.merge(acceleration.mode(), 1, Integer::sum);
        for (Acceleration.Reason reason : acceleration.reasons()) {
            queriesByReason.computeIfAbsent(reason, key -> new ArrayList<>()).add(queryName);
        }
    }

    public int queries() {
        return queries;
    }

    /** The share of queries whose {@code bi_engine_mode} was FULL, from 0 to 1. */
    public double fullShare() {
        return queries == 0 ? 0 : (double) full / queries;
    }

    /** The share, the count of each mode, and the commonest reasons with a few of their queries. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                String.format(Locale.ROOT, "FULL: %d of %d (%.2f%%) %s", full, queries, 100 * fullShare(), modes));
        queriesByReason.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .limit(REASONS_SHOWN)
                .forEach(entry -> text.append(String.format(
                        Locale.ROOT,
                        "%n%7d  %s  %s",
                        entry.getValue().size(),
                        entry.getKey(),
                        entry.getValue().stream().limit(3).toList())));
        return text.toString();
    }
}
