package dev.biengine.benchmarks.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class LiveBenchmarkTest {
    @Test
    void reportsEveryRatio() throws Exception {
        StringWriter output = new StringWriter();
        new LiveBenchmark(0.001, 1, 1).run(new PrintWriter(output));
        assertThat(output.toString())
                .containsSubsequence(
                        "In memory", "Key look-up", "Cold", "every 20 ms", "On file", "Update", "After one write");
    }
}
