package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Eight sessions write, roll back, change the schema and the reservation, cancel each other and query, with H2 as the
 * model. {@code -Dmodel.minutes} and {@code -Dmodel.seed} give longer and other runs.
 */
class ModelCheckTest {
    private static final int SHORT_RUN_ROUNDS = 6;
    private static final long SEED = Long.getLong("model.seed", 1);
    private static final Duration LONG_RUN = Duration.ofMinutes(Integer.getInteger("model.minutes", 0));

    @AfterEach
    void restoreSizes() {
        Sizes.DEFAULT.apply();
    }

    @Test
    void everyAnswerIsH2s(@TempDir Path folder) throws Exception {
        Instant end = Instant.now().plus(LONG_RUN);
        Tally all = new Tally();
        int rounds = 0;
        for (; rounds < SHORT_RUN_ROUNDS || Instant.now().isBefore(end); rounds++) {
            ModelRound round = new ModelRound(SEED + rounds, folder);
            Tally tally = round.run();
            all.add(tally);
            if (!LONG_RUN.isZero()) {
                System.out.println(round + ": " + tally);
            }
        }
        System.out.println("Model check, " + rounds + " rounds: " + all);

        long accelerated = all.count(Tally.Event.FROM_CACHE) + all.count(Tally.Event.STREAMED);
        assertThat(accelerated).isGreaterThan(all.count(Tally.Event.COMPARED) / 4);
        assertThat(List.of(
                        Tally.Event.FROM_CACHE,
                        Tally.Event.STREAMED,
                        Tally.Event.TWO_PHASE_COMMIT,
                        Tally.Event.SCHEMA_CHANGE))
                .allMatch(event -> all.count(event) > 0);
    }
}
