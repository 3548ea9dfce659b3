package dev.biengine.sqltests;

import java.util.Map;

/** The sizes that the accelerator works in. */
public enum Sizes {
    DEFAULT(Map.of()),
    /** So small that a few rows cross every boundary, and are shared between threads. */
    TINY(Map.of("biengine.segmentRows", "7", "biengine.batchRows", "3", "biengine.threads", "3"));

    private final Map<String, String> properties;

    Sizes(Map<String, String> properties) {
        this.properties = properties;
    }

    /** Applies to reservations that appear from now on. */
    void apply() {
        TINY.properties.keySet().forEach(System::clearProperty);
        properties.forEach(System::setProperty);
    }
}
