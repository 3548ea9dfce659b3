package dev.biengine.plugin.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Waits for background work. */
public final class Patience {
    private Patience() {}

    public static <T> void await(Callable<T> actual, T expected) throws Exception {
        Instant end = Instant.now().plusSeconds(30);
        T seen = actual.call();
        while (!Objects.equals(seen, expected) && Instant.now().isBefore(end)) {
            Thread.sleep(10);
            seen = actual.call();
        }
        assertThat(seen).isEqualTo(expected);
    }
}
