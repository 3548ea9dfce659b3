package dev.biengine.benchmarks.restart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class RestartBenchmarkTest {
    @Test
    void theCacheGetsWarmInANewJvmAndGivesPlainH2sReport() throws Exception {
        StringWriter output = new StringWriter();

        new RestartBenchmark(0.0005, 1, 1).run(new PrintWriter(output));

        assertThat(output.toString())
                .containsSubsequence("2,500 rows", "Open", "Close", "Open again", "warm cache", "plain H2");
    }
}
