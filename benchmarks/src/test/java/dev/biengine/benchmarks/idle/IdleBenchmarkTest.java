package dev.biengine.benchmarks.idle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class IdleBenchmarkTest {
    @Test
    void bothEnginesAreMeasuredInMemoryAndOnFile() throws Exception {
        StringWriter output = new StringWriter();

        new IdleBenchmark(2, Duration.ofMillis(10)).run(new PrintWriter(output));

        assertThat(output.toString())
                .containsPattern("In memory( +\\| +[0-9.]+){4}")
                .containsPattern("On file( +\\| +[0-9.]+){4}");
    }
}
