package dev.biengine.sqltests;

import java.util.List;

/** The sizes that the accelerator works in. They apply to reservations that appear from then on. */
public enum Sizes {
    DEFAULT,
    /** So small that a few rows cross every boundary. */
    TINY;

    private static final String SEGMENT_ROWS = "biengine.segmentRows";
    private static final String BATCH_ROWS = "biengine.batchRows";
    private static final String THREADS = "biengine.threads";

    /** With several threads, however many cores there are. */
    public static void use(int segmentRows, int batchRows) {
        System.setProperty(SEGMENT_ROWS, Integer.toString(segmentRows));
        System.setProperty(BATCH_ROWS, Integer.toString(batchRows));
        System.setProperty(THREADS, "3");
    }

    public void apply() {
        switch (this) {
            case DEFAULT -> List.of(SEGMENT_ROWS, BATCH_ROWS, THREADS).forEach(System::clearProperty);
            case TINY -> use(7, 3);
        }
    }
}
