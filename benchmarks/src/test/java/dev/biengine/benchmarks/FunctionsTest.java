package dev.biengine.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.benchmarks.workload.FunctionCatalogue;
import java.io.PrintWriter;
import java.io.Writer;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    @Test
    void everyTopicOfH2HasExpressionsOrAReason() throws Exception {
        assertThat(FunctionCatalogue.read().topics())
                .containsExactlyInAnyOrderElementsOf(FunctionCatalogue.topicsOfH2());
    }

    @Test
    void everyExpressionHasTheValuesOfH2() throws Exception {
        Method once = new Method(1, 1, false, 0, Method.Mode.ALWAYS, 1, Method.Place.MEMORY);
        FunctionReport report = FunctionBenchmark.run(
                0.0002, FunctionCatalogue.read().expressions(), once, new PrintWriter(Writer.nullWriter()));

        assertThat(report.faults()).isEmpty();
        assertThat(report.rows())
                .filteredOn(FunctionReport.Row::isAccelerated)
                .hasSizeGreaterThan(report.rows().size() * 9 / 10);
    }
}
