package dev.biengine.benchmarks.workload;

import static dev.biengine.benchmarks.workload.Generated.HOUR;
import static dev.biengine.benchmarks.workload.Generated.at;
import static dev.biengine.benchmarks.workload.Generated.capitalized;
import static dev.biengine.benchmarks.workload.Generated.id;
import static dev.biengine.benchmarks.workload.Generated.moment;
import static dev.biengine.benchmarks.workload.Generated.pick;
import static dev.biengine.benchmarks.workload.Generated.skewed;
import static dev.biengine.benchmarks.workload.Generated.word;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes the rows of {@link Saas}, about in the order of time. */
final class SaasRows {
    private static final List<Region> REGIONS = List.of(
            new Region(
                    "US",
                    "en",
                    "USD",
                    10_000,
                    0,
                    -6,
                    List.of(
                            "Thanks for the quick reply",
                            "Please resend the invoice",
                            "I cannot reset my password",
                            "The export ends in a timeout",
                            "We need more seats")),
            new Region(
                    "DE",
                    "de",
                    "EUR",
                    11_000,
                    19,
                    1,
                    List.of(
                            "Vielen Dank für die Rückmeldung",
                            "Die Rechnung ist zu hoch",
                            "Die Übersicht lädt nicht",
                            "Wir bitten um Rückerstattung")),
            new Region(
                    "ES",
                    "es",
                    "EUR",
                    11_000,
                    21,
                    1,
                    List.of("Gracias por la solución", "No encuentro la factura", "¿Cómo añado un usuario?")),
            new Region("JP", "ja", "JPY", 68, 10, 9, List.of("ご連絡ありがとうございます", "ログインできません", "請求書を再送してください")),
            new Region(
                    "KZ",
                    "ru",
                    "KZT",
                    20,
                    12,
                    5,
                    List.of("Спасибо за ответ", "Не подходит пароль", "Отчёт не открывается")));
    private static final List<String> EDITIONS = List.of("STARTER", "TEAM", "TRIAL", "ENTERPRISE");
    private static final List<String> TEAMS =
            List.of("First line", "Billing", "Integrations", "Onboarding", "Escalations");
    private static final List<String> CHANNELS = List.of("EMAIL", "CHAT", "WEB", "PHONE", "API");
    private static final List<String> UNSOLVED = List.of("OPEN", "PENDING", "NEW");
    private static final List<String> AUTHORS = List.of("CUSTOMER", "AGENT", "BOT");
    private static final List<String> MODULES =
            List.of("login", "reports", "billing", "calendar", "import", "mobile", "api");
    private static final List<String> SYSTEMS = List.of("Windows", "macOS", "iOS", "Android", "Linux");

    private enum Key {
        ORGANIZATION,
        AGENT,
        TICKET,
        MESSAGE,
        WORK_LOG,
        INVOICE
    }

    private record Region(
            String country, String locale, String currency, int rate, int vat, int offset, List<String> phrases) {}

    final int organizations;
    final int agents;
    final int tickets;
    final int messages;

    SaasRows(double scale) {
        organizations = Math.max(20, Generated.scaled(15_000, scale));
        agents = Math.max(20, Generated.scaled(1_200, scale));
        tickets = Generated.scaled(450_000, scale);
        messages = Generated.scaled(2.2e6, scale);
    }

    static Object[] organization(int number, SplittableRandom random) {
        String edition = pick(EDITIONS, random);
        return new Object[] {
            id(Key.ORGANIZATION, number),
            word(number),
            capitalized(word(number)) + " " + capitalized(word(random.nextInt(300))),
            region(number).country(),
            edition,
            BigDecimal.valueOf(edition.equals("TRIAL") ? 0 : 1_990L * (1 + skewed(random, 200)), 2),
            at(-random.nextLong(6 * 365 * 24 * HOUR))
        };
    }

    static Object[] agent(int number, SplittableRandom random) {
        String first = word(random.nextInt(400));
        return new Object[] {
            id(Key.AGENT, number),
            first + "." + word(number) + "@desk.example",
            capitalized(first) + " " + capitalized(word(number)),
            pick(TEAMS, random),
            random.nextInt(10) > 0
        };
    }

    @Nullable
    Object[] ticket(int number, SplittableRandom random) {
        Case it = caseOf(number);
        boolean solved = random.nextDouble() > 0.03 + 0.4 * Math.pow((double) number / tickets, 12);
        int priority = skewed(random, 4);
        ZoneOffset offset = ZoneOffset.ofHours(it.region().offset());
        String email = word(skewed(random, 60)) + "@" + word(it.organization()) + ".example";
        return new @Nullable Object[] {
            id(Key.TICKET, number),
            100_000L + number,
            id(Key.ORGANIZATION, it.organization()),
            solved || random.nextInt(4) > 0 ? id(Key.AGENT, it.agent()) : null,
            pick(it.region().phrases(), random) + " (" + word(random.nextInt(1 << 24)) + ")",
            random.nextInt(10) == 0 ? capitalized(email) : email,
            solved ? (random.nextInt(5) == 0 ? "SOLVED" : "CLOSED") : pick(UNSOLVED, random),
            pick(CHANNELS, random),
            priority,
            at(it.opened()).withOffsetSameInstant(offset),
            at(it.opened() + (96 >> priority) * HOUR),
            solved ? at(it.opened() + delay(20, random)).withOffsetSameInstant(offset) : null,
            solved && random.nextInt(3) == 0 ? 5 - skewed(random, 5) : null,
            random.nextDouble() * random.nextDouble(),
            json("{\"module\":\"" + pick(MODULES, random) + "\",\"version\":\"4." + random.nextInt(30) + "."
                    + random.nextInt(10) + "\",\"affectedUsers\":" + (1 + skewed(random, 500)) + "}")
        };
    }

    @Nullable
    Object[] message(int number, SplittableRandom random) {
        int ticket = Math.max(0, (int) ((long) number * tickets / messages) - skewed(random, 300));
        Case it = caseOf(ticket);
        String author = pick(AUTHORS, random);
        boolean fromCustomer = author.equals("CUSTOMER");
        boolean fromAgent = author.equals("AGENT");
        return new @Nullable Object[] {
            id(Key.MESSAGE, number),
            id(Key.TICKET, ticket),
            fromAgent ? id(Key.AGENT, it.agent()) : null,
            author,
            at(it.opened() + delay(3, random)),
            fromAgent && random.nextInt(5) == 0,
            it.region().locale(),
            capitalized(word(random.nextInt(20_000))) + ", " + pick(it.region().phrases(), random) + ". "
                    + (random.nextInt(25) == 0 ? "ERR-" + (1000 + skewed(random, 400)) : word(random.nextInt(1 << 24)))
                    + (random.nextBoolean() ? "" : " " + pick(it.region().phrases(), random)),
            author.equals("BOT") ? null : Math.tanh(0.1 + 0.6 * random.nextGaussian()),
            Math.pow(random.nextDouble(), 4),
            random.nextInt(6) == 0 ? random.nextLong(10_000, 8_000_000) : null,
            fromCustomer
                    ? json("{\"client\":{\"os\":\"" + pick(SYSTEMS, random) + "\",\"build\":" + random.nextInt(9000)
                            + "},\"trace\":\"" + Long.toHexString(random.nextLong()) + "\"}")
                    : null
        };
    }

    Object[] workLog(int number, SplittableRandom random) {
        int ticket = Math.max(0, number - random.nextInt(20));
        Case it = caseOf(ticket);
        long started = it.opened() + delay(4, random);
        return new Object[] {
            id(Key.WORK_LOG, number),
            id(Key.TICKET, ticket),
            id(Key.AGENT, it.agent()),
            at(started).toLocalDateTime(),
            at(started + delay(0.3, random)).toLocalDateTime(),
            random.nextInt(3) == 0,
            BigDecimal.valueOf(4_500 + 250L * (it.agent() % 30), 2)
        };
    }

    @Nullable
    Object[] invoice(int number, SplittableRandom random) {
        int organization = number % organizations;
        Region region = region(organization);
        long issued = moment(number, 12 * organizations, random);
        int seats = 1 + skewed(random, 200);
        String state = random.nextInt(10) > 0 ? "PAID" : random.nextInt(4) > 0 ? "SENT" : "VOID";
        return new @Nullable Object[] {
            id(Key.INVOICE, number),
            id(Key.ORGANIZATION, organization),
            state,
            at(issued).toLocalDate(),
            state.equals("PAID") ? at(issued + delay(200, random)) : null,
            seats,
            region.currency(),
            BigDecimal.valueOf(seats * 19_900_000L / region.rate(), 2),
            BigDecimal.valueOf(region.vat(), 2),
            BigDecimal.valueOf(Math.round(region.rate() * random.nextDouble(0.95, 1.05)), 4)
        };
    }

    /** What the rows about one ticket agree on. */
    private record Case(int organization, Region region, int agent, long opened) {}

    private Case caseOf(int ticket) {
        SplittableRandom random = new SplittableRandom(ticket);
        int organization = (int) (organizations * Math.pow(random.nextDouble(), 3));
        return new Case(organization, region(organization), random.nextInt(agents), moment(ticket, tickets, random));
    }

    private static Region region(int organization) {
        return pick(REGIONS, new SplittableRandom(organization));
    }

    /** In microseconds, with a long tail. */
    private static long delay(double medianHours, SplittableRandom random) {
        return (long) (medianHours * HOUR * Math.exp(random.nextGaussian()));
    }

    private static byte[] json(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
