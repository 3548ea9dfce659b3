package dev.biengine.plugin.choice;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Feeds made-up times, in milliseconds, to the record of one shape. */
class TrackRecordTest {
    private static final double MILLI = 1e6;

    private final TrackRecord record = new TrackRecord();
    private double h2Estimate = 10;

    @Test
    void goodEstimatesAreNeverSecondGuessed() {
        assertThat(run(1000, 10, 1)).doesNotContain("H");
    }

    @Test
    void aSmallEstimateIsPutToTheTestTwice() {
        int trials = 0;
        for (int run = 0; run < 200; run++) {
            if (record.isTrialOfH2Due(h2Estimate * MILLI)) {
                assertThat(run).isGreaterThanOrEqualTo(20);
                assertThat(record.isTrialOfH2Due(50 * MILLI)).isFalse();
                record.h2Took(MILLI / 4, h2Estimate * MILLI);
                trials++;
            } else {
                record.acceleratorTook(MILLI, MILLI);
            }
        }
        assertThat(trials).isEqualTo(2);
        assertThat(record.favoursAccelerator(h2Estimate * MILLI, 2 * MILLI, 0)).isFalse();
    }

    @Test
    void aSlowAcceleratorLosesTheQueryAndGetsARareRetry() {
        String engines = run(1000, 10, 50);
        assertThat(engines).startsWith("AAAHHH");
        assertThat(engines.replace("H", "")).hasSizeBetween(4, 15);
    }

    @Test
    void theAcceleratorWinsItBackOnceItIsFast() {
        run(10, 10, 50);
        assertThat(run(200, 10, 1)).endsWith("A".repeat(50));
    }

    @Test
    void aQueryThatOnlyLookedQuickMovesToTheAccelerator() {
        h2Estimate = 0.01;
        assertThat(run(10, 300, 1)).isEqualTo("HHAAAAAAAA");
    }

    @Test
    void onePauseChangesNothing() {
        h2Estimate = 0.01;
        assertThat(run(1, 300, 1) + run(5, 0.01, 1) + run(1, 300, 1) + run(5, 0.01, 1))
                .doesNotContain("A");
    }

    @Test
    void oneVerySlowRunInH2IsEnough() {
        assertThat(run(8, 60_000, 50)).isEqualTo("AAAHAAAA");
    }

    /** A letter for each run's engine. */
    private String run(int times, double inH2, double accelerated) {
        StringBuilder engines = new StringBuilder();
        for (int i = 0; i < times; i++) {
            if (record.favoursAccelerator(h2Estimate * MILLI, MILLI, 0)) {
                record.acceleratorTook(accelerated * MILLI, MILLI);
                engines.append('A');
            } else {
                record.h2Took(inH2 * MILLI, h2Estimate * MILLI);
                engines.append('H');
            }
        }
        return engines.toString();
    }
}
