package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.fraction;
import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.text;
import static dev.biengine.plugin.informationschema.Field.time;

import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.workload.ShapeStatistics;
import dev.biengine.plugin.workload.Totals;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/** The columns and rows of {@code BI_QUERY_STATISTICS}. */
final class StatisticsViews {
    /** With the commonest reason, as the reader may see it. */
    record Entry(ShapeStatistics statistics, @Nullable FallbackReason reason, boolean showsFigures) {
        static Entry of(ShapeStatistics statistics, SessionLocal reader) {
            ShapeStatistics.Reason commonest = statistics.commonestReason();
            boolean showsFigures = TableName.areReadable(statistics.tables(), reader);
            return new Entry(
                    statistics,
                    commonest == null ? null : commonest.reason().visibleTo(reader, commonest.tables(), showsFigures),
                    showsFigures);
        }

        Totals totals() {
            return statistics.totals();
        }
    }

    private StatisticsViews() {}

    static List<Field<Entry>> columns() {
        return List.of(
                text(
                        "QUERY_HASH",
                        entry -> HexFormat.of()
                                .toHexDigits(entry.statistics().shape().hash())),
                text("QUERY", entry -> entry.statistics().shape().text()),
                text("STATEMENT_TYPE", entry -> entry.statistics().statementType()),
                text("USER_EMAIL", entry -> entry.statistics().userName()),
                number("EXECUTION_COUNT", entry -> entry.totals().executions()),
                fraction("TOTAL_MS", entry -> millis(entry.totals().nanos(), 1)),
                fraction(
                        "AVERAGE_MS",
                        entry -> millis(entry.totals().nanos(), entry.totals().executions())),
                fraction("MAX_MS", entry -> millis(entry.totals().maxNanos(), 1)),
                fraction(
                        "AVERAGE_ACCELERATED_MS",
                        entry -> millis(
                                entry.totals().nanos() - entry.totals().disabledNanos(),
                                entry.totals().executions() - entry.totals().disabled())),
                fraction(
                        "AVERAGE_DISABLED_MS",
                        entry -> millis(
                                entry.totals().disabledNanos(), entry.totals().disabled())),
                number("FULL_QUERY_COUNT", entry -> entry.totals().fullQuery()),
                number("FULL_INPUT_COUNT", entry -> entry.totals().fullInput()),
                number("PARTIAL_INPUT_COUNT", entry -> entry.totals().partialInput()),
                number("DISABLED_COUNT", entry -> entry.totals().disabled()),
                number("CACHE_HIT_COUNT", entry -> entry.totals().cacheHits()),
                number("ERROR_COUNT", entry -> entry.totals().errors()),
                number(
                        "TOTAL_BYTES_PROCESSED",
                        entry -> entry.showsFigures() ? entry.totals().bytesProcessed() : null),
                text(
                        "REASON_CODE",
                        entry -> entry.reason() == null
                                ? null
                                : entry.reason().code().name()),
                text(
                        "REASON_MESSAGE",
                        entry -> entry.reason() == null ? null : entry.reason().message()),
                time("FIRST_RUN", entry -> entry.statistics().firstRun().truncatedTo(ChronoUnit.MILLIS)),
                time("LAST_RUN", entry -> entry.statistics().lastRun()));
    }

    /** Everyone's for an admin. Those that took the most time come first. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    static Stream<Entry> rows(SessionLocal reader, DatabaseState state) {
        // What was stored goes with the reservation's table, and that may just have been dropped.
        state.capacity().refresh();
        return state.workload().shapes().stream()
                .filter(statistics -> reader.getUser().isAdmin() || statistics.user() == reader.getUser())
                .map(statistics -> Entry.of(statistics, reader))
                .sorted(Comparator.comparingLong(entry -> -entry.totals().nanos()));
    }

    /** To the microsecond. */
    private static @Nullable Double millis(long nanos, long count) {
        return count == 0 ? null : Math.round(nanos / 1e3 / count) / 1e3;
    }
}
