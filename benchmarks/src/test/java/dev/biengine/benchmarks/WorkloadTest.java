package dev.biengine.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.benchmarks.Measurement.Verdict;
import dev.biengine.benchmarks.workload.Foodmart;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.benchmarks.workload.Saas;
import dev.biengine.benchmarks.workload.Star;
import dev.biengine.benchmarks.workload.Tpch;
import dev.biengine.benchmarks.workload.Trips;
import dev.biengine.benchmarks.workload.WebLog;
import dev.biengine.benchmarks.workload.Workload;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Samples of the workloads give H2's answers, from the accelerator. */
class WorkloadTest {
    private static final int NO_TIME_LIMIT = 0;
    private static final Method ONCE =
            new Method(0, 1, false, NO_TIME_LIMIT, Method.Mode.ALWAYS, 1, Method.Place.MEMORY);

    @Test
    void foodmartSample() throws Exception {
        Report report = run(new Foodmart(), query -> query.number() % 40 == 0);

        assertThat(report.faults()).isEmpty();
        assertThat(report.count(Verdict.SAME_AS_H2)).isGreaterThan(160);
        assertThat(report.coverage().fullShare()).as("%s", report.coverage()).isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void smallTpch() throws Exception {
        Report report = run(new Tpch(0.01), query -> true);

        assertThat(report.faults()).isEmpty();
        assertThat(report.count(Verdict.SAME_AS_H2)).isEqualTo(22);
        assertThat(report.coverage().fullShare()).as("%s", report.coverage()).isEqualTo(1);
    }

    @Test
    void smallGeneratedWorkloads() throws Exception {
        for (Workload workload : List.of(new Star(0.005), new WebLog(0.002), new Trips(0.006), new Saas(0.001))) {
            Report report = run(workload, query -> true);

            assertThat(report.faults()).isEmpty();
            assertThat(report.count(Verdict.SAME_AS_H2))
                    .isEqualTo(workload.queries().size());
            assertThat(report.coverage().fullShare())
                    .as("%s", report.coverage())
                    .isEqualTo(1);
        }
    }

    private static Report run(Workload workload, Predicate<Query> sample) throws Exception {
        List<Query> queries = workload.queries().stream().filter(sample).toList();
        return Benchmark.run(workload, queries, ONCE, new PrintWriter(new StringWriter()));
    }
}
