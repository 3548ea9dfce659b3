package dev.biengine.benchmarks.workload;

import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Order lines and four dimensions, with thirteen queries in the manner of the Star Schema Benchmark. */
public record Star(double scale) implements Workload {
    private static final LocalDate FIRST_DAY = LocalDate.of(2018, 1, 1);
    private static final int DAYS = 2557;
    private static final List<String> REGIONS = List.of("NORTH", "EAST", "SOUTH", "WEST", "ISLANDS");
    private static final int COUNTRIES = 25;
    private static final int CITIES = 250;
    private static final int BRANDS = 1000;
    private static final int LINES_PER_ORDER = 4;

    @Override
    public List<Query> queries() throws IOException {
        return Query.readAll("star.sql");
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        int buyers = Generated.scaled(30_000, scale);
        int vendors = Generated.scaled(2_000, scale);
        int articles = Generated.scaled(200_000, scale);
        return Generated.only(
                wanted,
                Generated.table(
                        "ORDER_LINE",
                        """
                        ID INTEGER; DAY_KEY INTEGER; BUYER_KEY INTEGER; VENDOR_KEY INTEGER; ARTICLE_KEY INTEGER; QUANTITY INTEGER;
                        PRICE INTEGER; DISCOUNT INTEGER; REVENUE INTEGER; COST INTEGER""",
                        List.of("DAY_KEY", "BUYER_KEY", "VENDOR_KEY", "ARTICLE_KEY"),
                        Generated.scaled(6e6, scale),
                        (number, random) -> line(number, random, buyers, vendors, articles)),
                Generated.table(
                        "CALENDAR",
                        "DAY_KEY INTEGER; YEAR_NUMBER INTEGER; MONTH_KEY INTEGER; MONTH_NAME VARCHAR; WEEK_NUMBER INTEGER",
                        List.of(),
                        DAYS,
                        (number, random) -> day(FIRST_DAY.plusDays(number))),
                places("BUYER", buyers),
                places("VENDOR", vendors),
                Generated.table(
                        "ARTICLE",
                        "ARTICLE_KEY INTEGER; MAKER VARCHAR; CATEGORY VARCHAR; BRAND VARCHAR",
                        List.of(),
                        articles,
                        (number, random) -> {
                            int brand = random.nextInt(BRANDS);
                            return new Object[] {
                                number, "M" + brand / 200, "C" + (10 + brand / 40), "B" + (BRANDS + brand)
                            };
                        }));
    }

    private static Object[] line(int number, SplittableRandom random, int buyers, int vendors, int articles) {
        SplittableRandom order = new SplittableRandom(number / LINES_PER_ORDER);
        int article = random.nextInt(articles);
        int unitPrice = 90_000 + Math.floorMod(Generated.scattered(article), 110_000);
        int quantity = 1 + random.nextInt(50);
        int discount = random.nextInt(11);
        return new Object[] {
            number,
            key(FIRST_DAY.plusDays(order.nextInt(DAYS))),
            order.nextInt(buyers),
            random.nextInt(vendors),
            article,
            quantity,
            unitPrice * quantity,
            discount,
            unitPrice * quantity / 100 * (100 - discount),
            unitPrice * 6 / 10
        };
    }

    private static Object[] day(LocalDate day) {
        return new Object[] {
            key(day), day.getYear(), key(day) / 100, day.getMonth() + " " + day.getYear(), day.getDayOfYear() / 7 + 1
        };
    }

    private static int key(LocalDate day) {
        return day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
    }

    private static Table places(String name, int rows) {
        return Generated.table(
                name,
                name + "_KEY INTEGER; REGION VARCHAR; COUNTRY VARCHAR; CITY VARCHAR",
                List.of(),
                rows,
                (number, random) -> {
                    int city = random.nextInt(CITIES);
                    int country = city % COUNTRIES;
                    return new Object[] {
                        number, REGIONS.get(country % REGIONS.size()), "Country " + country, "City " + city
                    };
                });
    }
}
