package dev.biengine.plugin.job;

/** How much of a statement ran in the accelerator. */
public enum AccelerationMode {
    /** Everything. */
    FULL_QUERY("FULL"),
    /** All reading of tables; H2 ran the later stages. */
    FULL_INPUT("FULL"),
    /** Some of the reading. */
    PARTIAL_INPUT("PARTIAL"),
    /** Nothing. */
    BI_ENGINE_DISABLED("DISABLED");

    private final String summary;

    AccelerationMode(String summary) {
        this.summary = summary;
    }

    /** The value of {@code bi_engine_mode}. */
    public String summary() {
        return summary;
    }
}
