package dev.biengine.accelerator.function.time;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Digits;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@link DateTimeFormatter} that has only numbers of a fixed width and ASCII between them, which is written
 * and read without the JDK's formatter. Times are local, in the years 1 to 9999.
 */
public final class TimePattern {
    public static final long NO_MATCH = Long.MIN_VALUE;
    public static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * Moment.DAY;
    public static final long LAST_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * Moment.DAY - 1;

    private static final List<String> NUMBERS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
    private static final Pattern PIECE = Pattern.compile("([a-zA-Z])\\1*|'[ -&(-~]+'(?!')|[-+*/:;.,_ ()0-9]");

    public static final TimePattern DATE = requireNonNull(of("yyyy-MM-dd"));
    public static final TimePattern TIME = requireNonNull(of("HH:mm:ss"));
    public static final TimePattern TIMESTAMP = requireNonNull(of("yyyy-MM-dd HH:mm:ss"));
    public static final TimePattern ISO_TIMESTAMP = requireNonNull(of("yyyy-MM-dd'T'HH:mm:ss"));

    /** With a zero byte for each digit. */
    private final byte[] template;

    /** Where each of the numbers starts, or -1. */
    private final int[] places;

    private TimePattern(byte[] template, int[] places) {
        this.template = template;
        this.places = places;
    }

    /** Null for any other pattern. */
    static @Nullable TimePattern of(String pattern) {
        StringBuilder template = new StringBuilder();
        int[] places = {-1, -1, -1, -1, -1, -1};
        Matcher pieces = PIECE.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = pieces.end()) {
            if (!pieces.region(at, pattern.length()).lookingAt()) {
                return null;
            }
            int number = NUMBERS.indexOf(pieces.group());
            if (pieces.group(1) == null) {
                template.append(pieces.group().replace("'", ""));
            } else if (number < 0 || places[number] >= 0) {
                return null;
            } else {
                places[number] = template.length();
                template.append("\0".repeat(pieces.group().length()));
            }
        }
        return new TimePattern(template.toString().getBytes(StandardCharsets.US_ASCII), places);
    }

    public int length() {
        return template.length;
    }

    /** Whether the JDK reads it as this does: it has a date, the start of a time of day, and no digit of its own. */
    boolean isReadable() {
        return places[0] >= 0
                && places[1] >= 0
                && places[2] >= 0
                && (places[3] >= 0 || places[4] < 0)
                && (places[4] >= 0 || places[5] < 0)
                && IntStream.range(0, template.length).noneMatch(at -> Character.isDigit(template[at]));
    }

    /** Writes seconds from 1970, and returns the position after them. */
    public int write(long seconds, byte[] bytes, int at) {
        System.arraycopy(template, 0, bytes, at, template.length);
        long day = Math.floorDiv(seconds, Moment.DAY);
        int ofDay = (int) (seconds - day * Moment.DAY);
        if (places[0] >= 0 || places[1] >= 0 || places[2] >= 0) {
            LocalDate date = LocalDate.ofEpochDay(day);
            if (places[0] >= 0) {
                Digits.writePair(date.getYear() / 100, bytes, at + places[0]);
                Digits.writePair(date.getYear() % 100, bytes, at + places[0] + 2);
            }
            write(1, date.getMonthValue(), bytes, at);
            write(2, date.getDayOfMonth(), bytes, at);
        }
        write(3, ofDay / 3600, bytes, at);
        write(4, ofDay / 60 % 60, bytes, at);
        write(5, ofDay % 60, bytes, at);
        return at + template.length;
    }

    /** The seconds from 1970 that a range starts with, or {@link #NO_MATCH}. */
    public long read(byte[] bytes, int from, int to) {
        if (to - from < template.length) {
            return NO_MATCH;
        }
        for (int i = 0; i < template.length; i++) {
            if (template[i] == 0 ? !Digits.isDigit(bytes[from + i]) : template[i] != bytes[from + i]) {
                return NO_MATCH;
            }
        }
        int hour = read(3, bytes, from, 0);
        int minute = read(4, bytes, from, 0);
        int second = read(5, bytes, from, 0);
        int year = places[0] < 0
                ? 1970
                : 100 * Digits.readPair(bytes, from + places[0]) + Digits.readPair(bytes, from + places[0] + 2);
        int month = read(1, bytes, from, 1);
        int day = read(2, bytes, from, 1);
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || hour > 23
                || minute > 59
                || second > 59
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return NO_MATCH;
        }
        return LocalDate.of(year, month, day).toEpochDay() * Moment.DAY
                + hour * Moment.HOUR
                + minute * Moment.MINUTE
                + second;
    }

    private void write(int number, int value, byte[] bytes, int at) {
        if (places[number] >= 0) {
            Digits.writePair(value, bytes, at + places[number]);
        }
    }

    private int read(int number, byte[] bytes, int from, int absent) {
        return places[number] < 0 ? absent : Digits.readPair(bytes, from + places[number]);
    }
}
