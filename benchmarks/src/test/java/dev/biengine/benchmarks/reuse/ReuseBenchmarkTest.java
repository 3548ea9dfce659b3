package dev.biengine.benchmarks.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ReuseBenchmarkTest {
    @Test
    void reportsEveryRatio() throws SQLException {
        StringWriter output = new StringWriter();
        new ReuseBenchmark(0.03, 1, 1).run(new PrintWriter(output));
        assertThat(output.toString())
                .containsSubsequence(
                        "last quarter",
                        "scans 0 bytes",
                        "From a view",
                        "after an insert",
                        "result cache",
                        "no row has");
    }
}
