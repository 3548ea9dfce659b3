package dev.biengine.tools;

import java.util.List;

/**
 * What the accelerator did with one statement, as JOBS reports it.
 *
 * @param mode the {@code acceleration_mode}
 * @param reasons why some or all of the statement ran in H2
 */
public record Acceleration(String mode, List<Reason> reasons) {
    public static final String FULL_QUERY = "FULL_QUERY";
    public static final String FULL_INPUT = "FULL_INPUT";
    public static final String PARTIAL_INPUT = "PARTIAL_INPUT";
    public static final String DISABLED = "BI_ENGINE_DISABLED";

    /** One element of {@code bi_engine_reasons}. */
    public record Reason(String code, String message) {
        @Override
        public String toString() {
            return code + ": " + message;
        }
    }

    /** Whether the accelerator did all of the table reading. */
    public boolean isFull() {
        return mode.equals(FULL_QUERY) || mode.equals(FULL_INPUT);
    }

    /** Whether H2 took over because of a bug in the accelerator. Users get the right answer, but a test must fail. */
    public boolean hasInternalError() {
        return reasons.stream().anyMatch(reason -> reason.message().startsWith("Internal error"));
    }

    @Override
    public String toString() {
        return reasons.isEmpty() ? mode : mode + " " + reasons;
    }
}
