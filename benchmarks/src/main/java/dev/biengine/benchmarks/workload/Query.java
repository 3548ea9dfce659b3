package dev.biengine.benchmarks.workload;

/** A query of a workload, known by its number there. */
public record Query(int number, String sql) {
    public String name() {
        return "Q" + number;
    }
}
