package dev.biengine.sqltests.catalogue;

import dev.biengine.accelerator.function.time.TimeField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows of every type, and the columns and constants of each family. The first rows are tame, and the last extreme. */
final class Samples {
    static final int TAME_ROWS = 1100;
    static final int ALL_ROWS = TAME_ROWS + 64;

    static final String TABLE = """
            (id INT PRIMARY KEY, flag BOOLEAN, tiny TINYINT, small INT, i INT, b BIGINT, n NUMERIC(12, 2), big NUMERIC(19, 4),
            wide NUMERIC(38, 18), d DOUBLE, unit DOUBLE, short DOUBLE, r REAL, f DECFLOAT(20),
            dt DATE, ts TIMESTAMP(6), nano TIMESTAMP(9), utc TIMESTAMP(6) WITH TIME ZONE, tz TIMESTAMP(6) WITH TIME ZONE,
            t TIME(3), ttz TIME(3) WITH TIME ZONE, ds INTERVAL DAY(9) TO SECOND(6), sec INTERVAL SECOND(12, 9),
            hm INTERVAL HOUR(6) TO MINUTE, ym INTERVAL YEAR(4) TO MONTH, s VARCHAR, few VARCHAR, fixed CHAR(6), ci VARCHAR_IGNORECASE,
            numeral VARCHAR, moment VARCHAR, u UUID, bin VARBINARY, doc JSON, ints INT ARRAY, words VARCHAR ARRAY,
            pair ROW(a VARCHAR, b VARCHAR), mood ENUM('sad', 'ok'), lob CLOB)""";

    private static final Map<String, String> FAMILIES = Map.ofEntries(
            Map.entry("integer", "tiny;i;b;7;(-3)"),
            Map.entry("count", "small;0;3;(-2)"),
            Map.entry("digits", "0;1;5;(-1)"),
            Map.entry("decimal", "n;big;wide;2.50;100000000000000000000000"),
            Map.entry("float", "d;unit;short"),
            Map.entry("number", "{integer};{decimal};{float};r;f"),
            Map.entry("zoned", "utc;tz;TIMESTAMP WITH TIME ZONE '2024-03-31 03:00:00+02'"),
            Map.entry("dated", "dt;ts;nano;{zoned};DATE '2024-02-29'"),
            Map.entry("time", "t;ttz;TIME '12:30:00'"),
            Map.entry("interval", "ds;sec;hm;ym;INTERVAL '36' HOUR;INTERVAL '-13' MONTH"),
            Map.entry("text", "s;few;fixed;ci;lob;'a';'';'é😀'"),
            Map.entry("uuid", "u;UUID '80000000-0000-0000-0000-000000000001'"),
            Map.entry("binary", "bin;X'61ff'"),
            Map.entry("array", "ints;words"),
            Map.entry("any", "flag;i;n;wide;d;r;f;dt;ts;tz;t;ttz;ds;ym;s;fixed;ci;u;bin;doc;words;pair;mood;lob"),
            Map.entry(
                    "numberType",
                    "TINYINT;INT;BIGINT;NUMERIC(9, 1);NUMERIC(19, 4);NUMERIC(38, 20);NUMERIC(38);REAL;DOUBLE;DECFLOAT(9)"),
            Map.entry(
                    "timeType",
                    "DATE;TIME(6);TIME(0);TIMESTAMP(0);TIMESTAMP(6);TIMESTAMP(9);TIMESTAMP(3) WITH TIME ZONE;TIMESTAMP(6) WITH TIME ZONE"),
            Map.entry(
                    "field",
                    Arrays.stream(TimeField.values()).map(TimeField::name).collect(Collectors.joining(";"))),
            Map.entry("zone", "'Europe/Berlin';'Australia/Lord_Howe';'Pacific/Apia';'UTC';'-03:30';'nowhere'"),
            Map.entry(
                    "timePattern",
                    "'yyyy-MM';'yyyy-MM-dd HH:mm:ss';'EEE d MMM, h a';'YYYY-''W''ww';'HH:mm:ss.SSS';'yyyy-MM-dd XXX';'[';'''T''dd'"),
            Map.entry("likePattern", "'a%';'%b';'%a%b%';'_';'%a_b%';'__%É%_';'a\\%%';'%';'';'a\\';'%😀%';'abc'"),
            Map.entry(
                    "intervalType",
                    "YEAR;MONTH(9);YEAR(9) TO MONTH;DAY(9);MINUTE(12);SECOND(12, 2);DAY(5) TO HOUR;HOUR(9) TO SECOND(0);DAY TO SECOND"),
            Map.entry(
                    "oraclePattern",
                    "'YYYY-MM';'Mon DD, yyyy';'IYYY-IW';'YYYY-MM-DD HH24:MI:SS';'HH24MI';'SSSSS';'DDD FMDay Q'"),
            Map.entry("regex", "'a+';'(b)|c';'^.?$';'É';'';'('"));

    private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}");
    private static final String[] PIECES = {"a", "b", "A", "c", " ", "%", "_", "abc", "0123456789", "é", "É", "ж", "中"};
    private static final String[] ODD_PIECES = {
        "😀", "\ud83d", "\ude00", "ß", "İ", "ı", "ſ", "K", "ǅ", "Σ", "\0", "\uffff", "\ufffd", "\n", "𐐀", "𐐨"
    };
    private static final String[] OFFSETS = {"+00", "+01", "-08", "+05:45", "-03:30", "+18", "-18"};

    /** Around changes of offset, and the ends of months and years. */
    private static final String[] MOMENTS = {
        "2024-03-31 01:00:00", "2024-03-31 02:30:00", "2024-10-27 02:30:00", "2024-03-10 07:00:00",
                "2024-01-31 23:59:59.9999995",
        "2024-02-29 00:00:00", "2020-12-31 23:30:00", "2021-01-03 12:00:00", "2024-04-07 01:45:00",
                "2024-10-06 02:15:00"
    };

    private static final String[] FAR_MOMENTS = {
        "1969-12-31 23:59:59.999999", "2011-12-30 12:00:00", "1900-01-01 00:00:00", "2200-02-28 00:00:00.000001"
    };
    private static final String[] FARTHEST_MOMENTS = {
        "9999-12-31 23:59:59.999999", "0001-01-01 00:00:00", "-0044-03-15 12:00:00", "12345-06-07 08:09:10"
    };

    private final Random random;
    private final boolean farthest;
    private boolean extreme;

    /** With {@code farthest}, some values fit none of the narrow forms. */
    Samples(Random random, boolean farthest) {
        this.random = random;
        this.farthest = farthest;
    }

    /** Some of the ways to fill a call's holes, among them each member of each hole's family. */
    List<String> fill(String call) {
        List<List<String>> holes = HOLE.matcher(call)
                .results()
                .map(hole -> new ArrayList<>(membersOf(hole.group(1))))
                .collect(Collectors.toList());
        holes.forEach(members -> Collections.shuffle(members, random));
        int count = holes.stream().mapToInt(List::size).max().orElse(1) * (holes.size() > 1 ? 2 : 1);
        Set<String> calls = new LinkedHashSet<>();
        for (int i = 0; i < count; i++) {
            int turn = i;
            Iterator<List<String>> hole = holes.iterator();
            calls.add(HOLE.matcher(call).replaceAll(match -> {
                List<String> members = hole.next();
                return Matcher.quoteReplacement(
                        members.get(turn < members.size() ? turn : random.nextInt(members.size())));
            }));
        }
        return List.copyOf(calls);
    }

    static List<String> membersOf(String family) {
        return Stream.of(FAMILIES.get(family).split(";"))
                .flatMap(member -> member.startsWith("{")
                        ? membersOf(member.substring(1, member.length() - 1)).stream()
                        : Stream.of(member))
                .toList();
    }

    String row(int id) {
        extreme = id >= TAME_ROWS;
        Stream<String> values = Stream.of(
                "" + random.nextBoolean(),
                extreme ? pick("-128", "127", "0") : "" + (1 + random.nextInt(9)),
                "" + (random.nextInt(extreme ? 90 : 8) - (extreme ? 20 : 0)),
                extreme ? pick("-2147483648", "2147483647", "0", "-1", "55357") : "" + (1 + random.nextInt(40_000)),
                extreme
                        ? pick("-9223372036854775808", "9223372036854775807", "0", "9007199254740993")
                        : "" + (1 + random.nextLong(1L << 40)),
                decimal(extreme ? 12 : 5, 2),
                decimal(extreme && farthest ? 19 : 17, 4),
                decimal(extreme ? 38 : 22, 18),
                quoted(
                        extreme
                                ? pick(
                                        "NaN",
                                        "Infinity",
                                        "-Infinity",
                                        "0",
                                        "-2.5",
                                        "0.5",
                                        "1e300",
                                        "4.9e-324",
                                        "-1",
                                        "2.675")
                                : "" + random.nextDouble() * 100),
                quoted("" + (extreme ? random.nextInt(5) / 2.0 - 1 : random.nextDouble())),
                decimal(5, 2),
                decimal(5, 3),
                decimal(7, 3),
                "CAST(TIMESTAMP " + quoted(moment()) + " AS DATE)",
                quoted(moment()),
                quoted(moment()),
                quoted(moment() + "+00"),
                quoted(moment() + (extreme && farthest ? "+00:19:32" : pick(OFFSETS))),
                quoted(timeOfDay()),
                quoted(timeOfDay() + pick(OFFSETS)),
                "INTERVAL '" + sign() + random.nextInt(400) + " " + timeOfDay() + "' DAY TO SECOND",
                "INTERVAL '" + decimal(14, 9) + "' SECOND",
                "INTERVAL '" + sign() + random.nextInt(5000) + ":" + random.nextInt(60) + "' HOUR TO MINUTE",
                "INTERVAL '" + sign() + random.nextInt(90) + "-" + random.nextInt(12) + "' YEAR TO MONTH",
                text(12),
                text(1),
                "LEFT(" + text(3) + ", 6)",
                // Java's order of texts without regard to case is not transitive over halves of surrogate pairs.
                "REGEXP_REPLACE(" + text(4) + ", '\\p{Cs}', '')",
                quoted(
                        extreme
                                ? pick(
                                        " 1",
                                        "+1",
                                        "1.",
                                        ".5",
                                        "1e3",
                                        "-0",
                                        "-",
                                        "",
                                        "0x1",
                                        "1.25",
                                        "-0.05",
                                        "0.0000001",
                                        "0.000001",
                                        "-0.0",
                                        "0.0000000",
                                        "01",
                                        "[1,]",
                                        " { \"a\" : [ true, null ] } ",
                                        "\"\\u0041\"",
                                        "nul",
                                        "99999999999999999999",
                                        "1d")
                                : "" + random.nextInt(100)),
                quoted(
                        extreme
                                ? moment() + pick("", "Z", "+01", " Europe/Berlin", "x", ".", "-03:30")
                                : moment().substring(0, 10)),
                quoted(
                        extreme
                                ? pick("00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff")
                                : "" + new UUID(random.nextLong(), random.nextLong())),
                extreme ? "X'" + pick("", "00", "ff", "61ff", "eda080") + "'" : "STRINGTOUTF8(" + text(5) + ")",
                json(),
                "ARRAY[" + random.nextInt(3000) + pick("", ", 7", ", NULL, -3") + "]",
                extreme ? "ARRAY[]" : "ARRAY[" + text(4) + pick("", ", 'a'", ", NULL, ''") + "]",
                "ROW(" + pick("NULL", text(2)) + ", " + text(3) + ")",
                pick("'sad'", "'ok'"),
                random.nextInt(20) == 0 ? "REPEAT(" + text(3) + ", 150)" : text(6));
        return values.map(value -> random.nextInt(25) == 0 ? "NULL" : value)
                .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
    }

    private String json() {
        String object = "JSON_OBJECT('s': " + text(3) + ", 'q\"\\': '\"}', 'o': JSON_OBJECT('a': 2, 'n': "
                + decimal(4, 1) + "), 'l': JSON_ARRAY(" + pick("", "1", "JSON_ARRAY(), '],', JSON_OBJECT()")
                + "), 'é': TRUE" + pick("", ", 'a': 1", ", 'a': NULL, 'a': 3") + ")";
        return extreme
                ? pick(object, "JSON '[]'", "JSON '{}'", "JSON '1e40'", "JSON '\"a\"'", "JSON '[[],{\"a\":[1]},null]'")
                : object;
    }

    private String decimal(int digits, int scale) {
        BigInteger units = new BigInteger(130, random)
                .mod(BigInteger.TEN.pow(digits).subtract(BigInteger.ONE))
                .add(BigInteger.ONE);
        BigInteger step = BigInteger.valueOf(5).multiply(BigInteger.TEN.pow(random.nextInt(scale + 1)));
        // Many halves and whole numbers.
        return sign()
                + new BigDecimal(
                                random.nextInt(3) == 0
                                        ? units.subtract(units.mod(step)).max(step)
                                        : units,
                                scale)
                        .toPlainString();
    }

    private String sign() {
        return extreme && random.nextBoolean() ? "-" : "";
    }

    private String moment() {
        if (extreme && random.nextBoolean()) {
            return pick(farthest ? FARTHEST_MOMENTS : FAR_MOMENTS);
        }
        return random.nextInt(8) == 0
                ? pick(MOMENTS)
                : LocalDate.of(2024, 1, 1).plusDays(random.nextInt(330)) + " " + timeOfDay() + pick("", "001", "500");
    }

    private String timeOfDay() {
        return String.format(
                Locale.ROOT,
                "%02d:%02d:%02d.%03d",
                random.nextInt(24),
                random.nextInt(60),
                random.nextInt(60),
                random.nextInt(3) * random.nextInt(500));
    }

    private String text(int mostPieces) {
        return random.ints(random.nextInt(mostPieces + 1))
                .mapToObj(piece -> pick(extreme && piece % 2 == 0 ? ODD_PIECES : PIECES))
                .flatMapToInt(String::chars)
                .mapToObj(character -> String.format(Locale.ROOT, "\\u%04x", character))
                .collect(Collectors.joining("", "STRINGDECODE('", "')"));
    }

    private static String quoted(String text) {
        return "'" + text + "'";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
