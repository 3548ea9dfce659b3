package dev.biengine.sqltests.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.harm.Application.Storage;
import dev.biengine.sqltests.harm.Jvm.Collector;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reports that take stock H2 next to no heap, and would take the accelerator more than there is. */
class SmallHeapTest {
    private static final List<Report> WIDE_SUMS = List.of(new Report(Report.Kind.WIDE_SUMS, 0));

    @Test
    void sessionsThatEachLoadAWideTableLeaveTheDatabaseOpen() throws Exception {
        Tables tables = new Tables(6, 30_000, 32, false, 0, false);
        assertUnharmed(
                "wide-tables",
                new Jvm(128, 2, Collector.G1),
                new Application(72, 1, Storage.FILES, 4096, 1, "ALWAYS", tables, WIDE_SUMS, 6, 0));
    }

    @Test
    void aLoadOnManyProcessorsLeavesWritersTheirRoom() throws Exception {
        Tables tables = new Tables(1, 200_000, 32, false, 0, false);
        assertUnharmed(
                "many-processors",
                new Jvm(128, 16, Collector.G1),
                new Application(32, 1, Storage.MEMORY, 4096, 1, "ALWAYS", tables, WIDE_SUMS, 1, 2));
    }

    @Test
    void theDictionariesOfManyDatabasesShareOneHeap() throws Exception {
        Tables tables = new Tables(1, 60_000, 1, true, 0, false);
        List<Report> reports = List.of(new Report(Report.Kind.LATEST_UUID, 0));
        Comparison comparison = assertUnharmed(
                "dictionaries",
                new Jvm(128, 2, Collector.G1),
                new Application(48, 16, Storage.FILES, 512, 0.1, "ALWAYS", tables, reports, 1, 0));

        assertThat(comparison.acceleratedReports()).isPositive();
    }

    private static Comparison assertUnharmed(String name, Jvm jvm, Application application) throws Exception {
        Configuration configuration = new Configuration(jvm, application);
        Outcome stock = Comparison.onStockH2(name, configuration);
        assertThat(stock.finished()).as("stock H2: %s", stock).isTrue();

        Comparison comparison = Comparison.with(stock, configuration);

        assertThat(comparison.harm()).as("%s", comparison.plugin()).isEmpty();
        return comparison;
    }
}
