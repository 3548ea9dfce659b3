package dev.biengine.benchmarks.workload;

import static dev.biengine.benchmarks.workload.Generated.HOUR;
import static dev.biengine.benchmarks.workload.Generated.at;
import static dev.biengine.benchmarks.workload.Generated.capitalized;
import static dev.biengine.benchmarks.workload.Generated.id;
import static dev.biengine.benchmarks.workload.Generated.moment;
import static dev.biengine.benchmarks.workload.Generated.pick;
import static dev.biengine.benchmarks.workload.Generated.scattered;
import static dev.biengine.benchmarks.workload.Generated.skewed;
import static dev.biengine.benchmarks.workload.Generated.word;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the rows of {@link App}, in the order of time and with random keys, as an application inserts them. */
final class AppRows {
    static final int WAREHOUSES = 24;
    static final int RATES = 365 * 6;

    /** So many visits go on at once, and each has so many events. */
    private static final int VISIT = 8;

    private static final List<Market> MARKETS = List.of(
            new Market("US", "USD", 1, -5, 39, -88),
            new Market("DE", "EUR", 1.1, 1, 51, 10),
            new Market("GB", "GBP", 1.3, 0, 53, -2),
            new Market("JP", "JPY", 0.0068, 9, 36, 138),
            new Market("BR", "BRL", 0.18, -3, -20, -46),
            new Market("AU", "AUD", 0.65, 10, -32, 148));
    private static final List<String> TIERS = List.of("FREE", "PLUS", "PRO", "BUSINESS");
    private static final List<String> STATUSES = List.of("DELIVERED", "SHIPPED", "PLACED", "CANCELLED", "RETURNED");
    private static final List<String> FUNNEL =
            List.of("VIEW", "SEARCH", "VIEW", "VIEW", "CART", "VIEW", "CHECKOUT", "PAY");
    private static final List<String> CATEGORIES =
            List.of("books", "garden", "kitchen", "music", "outdoor", "pets", "sports", "tools", "toys", "travel");
    private static final List<String> DEVICES = List.of("phone", "desktop", "tablet", "tv");
    private static final List<String> SOURCES = List.of("direct", "search", "mail", "social", "partner", "advert");
    private static final List<String> NOTES =
            List.of("Leave with", "Gift for", "URGENT: call", "Ring twice at", "Refund asked by", "Livraison à");

    private enum Key {
        CUSTOMER,
        PRODUCT,
        WAREHOUSE,
        RATE,
        PURCHASE,
        LINE,
        EVENT,
        VISIT
    }

    private record Market(String country, String currency, double dollars, int offset, int latitude, int longitude) {}

    final int customers;
    final int products;
    final int purchases;
    final int events;

    AppRows(double scale) {
        customers = Generated.scaled(200_000, scale);
        products = Math.max(50, Generated.scaled(5_000, scale));
        purchases = Generated.scaled(600_000, scale);
        events = Generated.scaled(2e6, scale);
    }

    Object[] customer(int number, SplittableRandom random) {
        String first = word(skewed(random, 3000));
        String last = word(random.nextInt(50_000));
        return new Object[] {
            id(Key.CUSTOMER, number),
            first + "." + last + number + "@" + word(skewed(random, 500)) + ".example",
            capitalized(first) + " " + capitalized(last),
            market(number).country(),
            pick(TIERS, random),
            at(moment(number, customers, random) - 24 * HOUR),
            random.nextInt(3) == 0,
            Stream.generate(() -> pick(CATEGORIES, random))
                    .limit(random.nextInt(5))
                    .distinct()
                    .toArray()
        };
    }

    @Nullable
    Object[] product(int number, SplittableRandom random) {
        return new @Nullable Object[] {
            id(Key.PRODUCT, number),
            "SKU-" + (100_000 + number),
            capitalized(word(number)) + " " + word(random.nextInt(200)),
            pick(CATEGORIES, random),
            price(number),
            Math.exp(random.nextGaussian()),
            random.nextInt(5) == 0
                    ? null
                    : Stream.generate(() -> word(skewed(random, 5000)))
                            .limit(random.nextInt(10, 200))
                            .collect(Collectors.joining(" "))
        };
    }

    static Object[] warehouse(int number, SplittableRandom random) {
        Market market = MARKETS.get(number % MARKETS.size());
        return new Object[] {
            id(Key.WAREHOUSE, number),
            capitalized(word(number)),
            market.latitude() + random.nextGaussian(),
            market.longitude() + random.nextGaussian()
        };
    }

    static Object[] rate(int number, SplittableRandom random) {
        Market market = MARKETS.get(number % MARKETS.size());
        return new Object[] {
            id(Key.RATE, number),
            market.currency(),
            at(0).toLocalDate().plusDays(number / MARKETS.size()),
            BigDecimal.valueOf(Math.round(market.dollars() * random.nextDouble(9_700, 10_300)), 4)
        };
    }

    @Nullable
    Object[] purchase(int number, SplittableRandom random) {
        int customer = customerBy(number, purchases, random.nextDouble());
        Market market = market(customer);
        long placed = moment(number, purchases, random);
        String status = pick(STATUSES, random);
        boolean sent = !status.equals("PLACED") && !status.equals("CANCELLED");
        long cents = 100 + (long) (Math.exp(8.5 + random.nextGaussian()) / market.dollars());
        LocalDate due = at(placed).toLocalDate().plusDays(30);
        return new @Nullable Object[] {
            id(Key.PURCHASE, number),
            market.country() + "-2025-" + (1_000_000 + number),
            id(Key.CUSTOMER, customer),
            id(Key.WAREHOUSE, MARKETS.indexOf(market) + MARKETS.size() * random.nextInt(WAREHOUSES / MARKETS.size())),
            status,
            market.currency(),
            BigDecimal.valueOf(cents, 2),
            BigDecimal.valueOf(cents * (random.nextInt(4) == 0 ? 7 : 19), 4),
            at(placed).withOffsetSameInstant(ZoneOffset.ofHours(market.offset())),
            sent ? at(placed + (long) (HOUR * Math.exp(3 + random.nextGaussian()))) : null,
            random.nextInt(8) == 0 ? null : at(placed + random.nextLong(45 * 24 * HOUR)),
            due,
            market.latitude() + 2 * random.nextGaussian(),
            market.longitude() + 3 * random.nextGaussian(),
            1 / (1 + Math.exp(2 - random.nextGaussian())),
            random.nextInt(4) == 0
                    ? null
                    : pick(NOTES, random) + " " + capitalized(word(random.nextInt(50_000))) + ", door "
                            + random.nextInt(999)
        };
    }

    Object[] line(int number, SplittableRandom random) {
        int product = skewed(random, products);
        return new Object[] {
            id(Key.LINE, number),
            id(Key.PURCHASE, Math.min(purchases - 1, (number + random.nextInt(2)) / 2)),
            id(Key.PRODUCT, product),
            1 + skewed(random, 9),
            price(product),
            random.nextInt(3) == 0 ? random.nextDouble(0.4) : 0.0
        };
    }

    Object[] event(int number, SplittableRandom random) {
        int visit = number / (VISIT * VISIT) * VISIT + number % VISIT;
        int step = number / VISIT % VISIT;
        SplittableRandom ofVisit = new SplittableRandom(visit);
        int customer = customerBy(number - number % (VISIT * VISIT), events, ofVisit.nextDouble());
        String kind = step <= ofVisit.nextInt(VISIT) ? FUNNEL.get(step) : "VIEW";
        String source = pick(SOURCES, ofVisit);
        String properties = "{\"device\":\"" + pick(DEVICES, ofVisit) + "\",\"source\":\"" + source + "\",\"scroll\":"
                + random.nextInt(101) + ",\"request\":\"" + Long.toHexString(random.nextLong())
                + (ofVisit.nextInt(3) == 0 ? "\",\"test\":{\"variant\":\"" + word(ofVisit.nextInt(3)) + "\"}}" : "\"}");
        return new Object[] {
            id(Key.EVENT, number),
            id(Key.CUSTOMER, customer),
            id(Key.VISIT, visit),
            kind,
            at(moment(number, events, random)),
            "/" + pick(CATEGORIES, random) + "/" + capitalized(word(skewed(random, products))) + "?utm=" + source
                    + "&r=" + Integer.toHexString(random.nextInt()),
            (long) (1e9 * Math.exp(2.5 + random.nextGaussian())),
            Math.exp(random.nextGaussian() * 0.7 - 0.5),
            2_000 + random.nextInt(900_000),
            properties.getBytes(StandardCharsets.UTF_8)
        };
    }

    /** One of the customers who had signed up by the time of this row. */
    private int customerBy(int row, int rows, double share) {
        return (int) (share * row / rows * customers);
    }

    private static Market market(int customer) {
        return pick(MARKETS, new SplittableRandom(customer));
    }

    private static BigDecimal price(int product) {
        return BigDecimal.valueOf(199 + Math.floorMod(scattered(product), 20_000), 2);
    }
}
