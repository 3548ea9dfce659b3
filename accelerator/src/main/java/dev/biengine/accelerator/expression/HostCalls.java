package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.host.HostFunction;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Counts how often one statement calls each of the host's functions. Thread-safe. */
public final class HostCalls {
    private final Map<HostFunction, LongAdder> counts = new ConcurrentHashMap<>();

    void add(HostFunction function, int calls) {
        if (calls > 0) {
            counts.computeIfAbsent(function, absent -> new LongAdder()).add(calls);
        }
    }

    /** By the functions' names. */
    public Map<String, Long> totals() {
        Map<String, Long> totals = new TreeMap<>();
        counts.forEach((function, calls) -> totals.merge(function.name(), calls.sum(), Long::sum));
        return totals;
    }
}
