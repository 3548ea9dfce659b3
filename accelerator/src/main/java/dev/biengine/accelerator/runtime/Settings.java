package dev.biengine.accelerator.runtime;

/**
 * The sizes that the accelerator works in. Tests shrink them, so that a few rows cross every boundary.
 *
 * @param segmentRows about how many rows a cached segment holds
 * @param batchRows how many rows pass through a pipeline at once
 * @param threads how many threads one statement may use, its own included
 */
public record Settings(int segmentRows, int batchRows, int threads) {
    public Settings {
        if (segmentRows < 1 || batchRows < 1 || threads < 1) {
            throw new IllegalArgumentException(
                    "biengine.segmentRows, biengine.batchRows and biengine.threads must be at least 1");
        }
    }

    public static Settings fromSystemProperties() {
        return new Settings(
                Integer.getInteger("biengine.segmentRows", 65_536),
                Integer.getInteger("biengine.batchRows", 1024),
                Integer.getInteger("biengine.threads", Runtime.getRuntime().availableProcessors()));
    }
}
