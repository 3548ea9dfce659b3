package dev.biengine.benchmarks.workload;

import dev.biengine.tools.answer.Tolerance;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Trips with text keys and DOUBLE measures, for windows, percentiles and long results. */
public record Trips(double scale) implements Workload {
    private static final LocalDateTime START = LocalDateTime.of(2025, 1, 1, 0, 0);
    private static final long SECONDS = 365 * 86_400;
    private static final int ZONES = 260;
    private static final List<String> PAYMENTS = List.of("card", "cash", "app", "voucher");

    @Override
    public List<Query> queries() throws IOException {
        return Query.readAll("trips.sql");
    }

    @Override
    public Tolerance tolerance() {
        return Tolerance.FLOATING_AGGREGATES;
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        int trips = Generated.scaled(2e6, scale);
        int drivers = Generated.scaled(20_000, scale);
        return Generated.only(
                wanted,
                Generated.table("TRIP", """
                        ID INTEGER; STARTED TIMESTAMP; LICENCE VARCHAR; RIDER VARCHAR; ORIGIN VARCHAR; DESTINATION VARCHAR;
                        PAYMENT VARCHAR; MINUTES INTEGER; DISTANCE DOUBLE; FARE DOUBLE; TIP DECIMAL(7, 2)""", List.of("LICENCE"), trips, (number, random) -> {
                    double distance = Math.exp(1 + 0.8 * random.nextGaussian());
                    return new @Nullable Object[] {
                        number,
                        START.plusSeconds(number * SECONDS / trips),
                        licence(random.nextInt(drivers)),
                        Generated.word(random.nextInt(trips / 5 + 1)) + "@mail.example",
                        Generated.word(Generated.skewed(random, ZONES)),
                        Generated.word(random.nextInt(ZONES)),
                        PAYMENTS.get(Generated.skewed(random, PAYMENTS.size())),
                        (int) (distance * 3) + random.nextInt(10),
                        distance,
                        Math.round(300 + distance * 210 + random.nextInt(200)) / 100.0,
                        random.nextInt(3) == 0 ? null : BigDecimal.valueOf(random.nextInt(1500), 2)
                    };
                }),
                Generated.table(
                        "DRIVER",
                        "LICENCE VARCHAR; FLEET VARCHAR; RATING DOUBLE",
                        List.of(),
                        drivers,
                        (number, random) -> new Object[] {
                            licence(number), Generated.word(Generated.skewed(random, 40)), 3 + 2 * random.nextDouble()
                        }));
    }

    private static String licence(int driver) {
        return Long.toHexString(Generated.scattered(driver));
    }
}
