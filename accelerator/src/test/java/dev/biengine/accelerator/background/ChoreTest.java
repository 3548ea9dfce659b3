package dev.biengine.accelerator.background;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ChoreTest {
    private final BlockingQueue<String> runs = new LinkedBlockingQueue<>();

    @Test
    void runsAgainAfterAnyError() throws InterruptedException {
        Chore failing = new Chore(Lane.UPKEEP, () -> {
            runs.add(Thread.currentThread().getName());
            throw new StackOverflowError();
        });
        for (int run = 0; run < 3; run++) {
            failing.wake(Duration.ZERO);
            assertThat(runs.take()).isEqualTo("bi-engine-monitor");
        }
    }

    @Test
    void anUrgentRequestOvertakesALateOne() throws InterruptedException {
        Chore chore = noting("urgent");
        chore.wake(Duration.ofDays(1));
        chore.runWithin(Duration.ZERO);
        assertThat(runs.take()).isEqualTo("urgent");
    }

    @Test
    void aClosedOneNeverRuns() throws InterruptedException {
        Chore closed = noting("closed");
        closed.close();
        closed.wake(Duration.ZERO);
        noting("open").wake(Duration.ZERO);
        assertThat(runs.take()).isEqualTo("open");
    }

    private Chore noting(String name) {
        return new Chore(Lane.UPKEEP, () -> runs.add(name));
    }
}
