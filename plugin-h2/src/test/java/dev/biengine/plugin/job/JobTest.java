package dev.biengine.plugin.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.parser.masking.SqlOrigin;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobTest {
    private static final FallbackReason WINDOW = new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, "Window");

    @Test
    void theModeFollowsFromWhoReadTheTables() {
        Job job = job("SELECT");
        job.fellBack(WINDOW, false);
        assertThat(job.mode()).isEqualTo(AccelerationMode.BI_ENGINE_DISABLED);
        job.acceleratedPart(10);
        assertThat(job.mode()).isEqualTo(AccelerationMode.FULL_INPUT);
        job.acceleratedWhole(5);
        assertThat(job.mode()).isEqualTo(AccelerationMode.FULL_QUERY);
        job.fellBack(WINDOW, true);
        assertThat(job.mode()).isEqualTo(AccelerationMode.PARTIAL_INPUT);
        assertThat(job.bytesProcessed()).isEqualTo(15);
    }

    @Test
    void equalReasonsCountOnce() {
        Job job = job("SELECT");
        for (int row = 0; row < 3; row++) {
            job.fellBack(new FallbackReason(WINDOW.code(), WINDOW.message()), true);
            job.fellBack(FallbackReason.SESSION_OFF, true);
        }
        assertThat(job.reasons()).containsExactly(WINDOW, FallbackReason.SESSION_OFF);
    }

    @Test
    void quickStatementsDoNotPushReportsOutOfTheHistory() {
        JobHistory history = new JobHistory(MemoryGovernor.shared());
        Job report = job("report");
        report.acceleratedWhole(1);
        history.add(report);
        for (int lookUp = 0; lookUp < 50_000; lookUp++) {
            history.add(job("look-up"));
        }
        assertThat(history.jobs()).hasSize(2_001).contains(report);
    }

    @Test
    void theHistoryIsBoundedInText() {
        JobHistory history = new JobHistory(MemoryGovernor.shared());
        String text = "x".repeat(2 * JobStatement.MAX_TEXT_LENGTH);
        for (int insert = 0; insert < 100; insert++) {
            history.add(job(text));
        }
        assertThat(history.jobs()).hasSize(9);
    }

    private static Job job(String text) {
        Job.Origin origin = new Job.Origin(null, "SA", "job_");
        return new Job(
                origin, 1, Job.NO_PARENT, new JobStatement(text, SqlOrigin.CLIENT, "SELECT", List.of()), Instant.EPOCH);
    }
}
