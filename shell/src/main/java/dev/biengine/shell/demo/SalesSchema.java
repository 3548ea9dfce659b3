package dev.biengine.shell.demo;

import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Three years of a retailer's sales, as a star schema. The same size always gives the same rows. */
final class SalesSchema {
    private static final LocalDate FIRST_DAY = LocalDate.of(2023, 1, 1);
    private static final int DAYS = 1096;
    private static final int STORES = 120;
    private static final int PRODUCTS = 5000;
    private static final int SALES_PER_CUSTOMER = 30;

    private static final List<String> REGIONS = List.of("North", "South", "East", "West", "Central");
    private static final List<String> FORMATS = List.of("Flagship", "Mall", "High street", "Outlet");
    private static final List<String> CATEGORIES =
            List.of("Grocery", "Clothing", "Home", "Beauty", "Toys", "Sports", "Garden", "Electronics");
    private static final List<String> RANGES = List.of("Everyday", "Classic", "Select", "Premium");
    private static final List<String> SEGMENTS = List.of("Consumer", "Small business", "Student", "Corporate");
    private static final List<String> CHANNELS = List.of("In store", "Web", "App", "Phone");

    private final int sales;
    private final int customers;

    SalesSchema(int sales) {
        this.sales = sales;
        this.customers = Math.max(1, sales / SALES_PER_CUSTOMER);
    }

    long totalRows() {
        return (long) DAYS + STORES + PRODUCTS + customers + sales;
    }

    List<Table> tables() {
        return List.of(
                table(
                        "CALENDAR",
                        DAYS,
                        SalesSchema::day,
                        "DAY_ID INTEGER",
                        "CALENDAR_DATE DATE",
                        "CALENDAR_YEAR INTEGER",
                        "CALENDAR_MONTH INTEGER",
                        "IS_WEEKEND BOOLEAN"),
                table(
                        "STORE",
                        STORES,
                        SalesSchema::store,
                        "STORE_ID INTEGER",
                        "NAME VARCHAR(30)",
                        "REGION VARCHAR(10)",
                        "FORMAT VARCHAR(20)"),
                table(
                        "PRODUCT",
                        PRODUCTS,
                        SalesSchema::product,
                        "PRODUCT_ID INTEGER",
                        "NAME VARCHAR(40)",
                        "CATEGORY VARCHAR(20)",
                        "LIST_PRICE DECIMAL(8, 2)"),
                table(
                        "CUSTOMER",
                        customers,
                        SalesSchema::customer,
                        "CUSTOMER_ID INTEGER",
                        "SEGMENT VARCHAR(20)",
                        "JOINED DATE"),
                table(
                        "SALE",
                        sales,
                        this::sale,
                        "SALE_ID INTEGER",
                        "DAY_ID INTEGER",
                        "STORE_ID INTEGER",
                        "PRODUCT_ID INTEGER",
                        "CUSTOMER_ID INTEGER",
                        "CHANNEL VARCHAR(10)",
                        "QUANTITY INTEGER",
                        "AMOUNT DECIMAL(10, 2)",
                        "COST DECIMAL(10, 2)"));
    }

    private interface RowMaker {
        @Nullable
        Object[] make(int id, SplittableRandom random);
    }

    /** The first column is the primary key. Sales are indexed by day, which is what the dashboard filters on. */
    private static Table table(String name, int rows, RowMaker maker, String... definitions) {
        List<Column> columns = Stream.of(definitions).map(Column::of).toList();
        List<List<String>> indexes = name.equals("SALE") ? List.of(List.of("DAY_ID")) : List.of();
        return new Table(name, columns, List.of(columns.get(0).name()), indexes, () -> {
            SplittableRandom random = new SplittableRandom(name.hashCode());
            return IntStream.rangeClosed(1, rows)
                    .mapToObj(id -> maker.make(id, random))
                    .iterator();
        });
    }

    private static Object[] day(int id, SplittableRandom random) {
        LocalDate date = FIRST_DAY.plusDays(id - 1L);
        return new Object[] {
            id, date, date.getYear(), date.getMonthValue(), date.getDayOfWeek().getValue() > 5
        };
    }

    private static Object[] store(int id, SplittableRandom random) {
        String region = pick(REGIONS, random);
        return new Object[] {id, region + " " + id, region, pick(FORMATS, random)};
    }

    private static Object[] product(int id, SplittableRandom random) {
        String category = CATEGORIES.get(id % CATEGORIES.size());
        return new Object[] {
            id, pick(RANGES, random) + " " + category + " " + id, category, BigDecimal.valueOf(listCents(id), 2)
        };
    }

    private static Object[] customer(int id, SplittableRandom random) {
        return new Object[] {id, pick(SEGMENTS, random), FIRST_DAY.minusDays(random.nextInt(3000))};
    }

    /** Sales come in date order and grow over time; a tenth have no known customer, and a fifth are discounted. */
    private @Nullable Object[] sale(int id, SplittableRandom random) {
        int day = 1 + (int) (DAYS * Math.pow((id - 1.0) / sales, 0.85));
        int product = 1 + skewed(PRODUCTS, random);
        int quantity = 1 + skewed(5, random);
        long listTotal = listCents(product) * quantity;
        int percentPaid = random.nextInt(5) == 0 ? 70 + 5 * random.nextInt(5) : 100;
        return new Object[] {
            id,
            day,
            1 + random.nextInt(STORES),
            product,
            random.nextInt(10) == 0 ? null : 1 + skewed(customers, random),
            pick(CHANNELS, random),
            quantity,
            BigDecimal.valueOf(listTotal * percentPaid / 100, 2),
            BigDecimal.valueOf(listTotal * (45 + 3 * (product % CATEGORIES.size())) / 100, 2)
        };
    }

    /** Later categories cost more. */
    private static long listCents(int product) {
        return 100L * (2 + product % 13) * (1 + product % CATEGORIES.size()) - 1;
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(skewed(choices.size(), random));
    }

    /** From 0 up to the bound, with low values the most popular. */
    private static int skewed(int bound, SplittableRandom random) {
        double fraction = random.nextDouble();
        return (int) (bound * fraction * fraction);
    }
}
