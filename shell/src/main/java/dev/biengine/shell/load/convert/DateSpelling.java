package dev.biengine.shell.load.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates in one order, each with an optional time and offset. They are read as LocalDate, LocalDateTime or
 * OffsetDateTime.
 */
enum DateSpelling implements Spelling {
    /** With four digits for the year, which no other order can mean. */
    ISO(1, 3, 4),
    YMD(1, 3, 4),
    DMY(4, 3, 1),
    MDY(4, 1, 3);

    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.(?<fraction>\\d{1,9}))?)?"
                    + "(?:[ \u202F]?(?<half>[AaPp])[Mm])? ?(?<offset>Z|UTC|[-+]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern FORM = Pattern.compile(
            "(\\p{Alnum}{1,9})([-/. ])(\\p{Alnum}{1,9})(?:\\2|, )(\\d{1,4})" + "(?:(?:[ T]|, )" + CLOCK + ")?");
    private static final Pattern TIME_FORM = Pattern.compile(CLOCK);
    private static final int FIRST_SHORT_YEAR = 1969;
    private static final int DATE_LENGTH = "2026-01-31".length();
    private static final int SECONDS_LENGTH = "2026-01-31 23:59:59".length();

    /** A time of day, read as LocalTime or OffsetTime. */
    static final Spelling TIME = text -> {
        Matcher parts = TIME_FORM.matcher(text);
        try {
            if (!parts.matches()) {
                return null;
            }
            return parts.group("offset") == null ? time(parts) : time(parts).atOffset(offset(parts));
        } catch (DateTimeException e) {
            return null;
        }
    };

    /** What makes a new column a TIME. Without seconds it could as well be a score. */
    static final Spelling EVIDENT_TIME = text ->
            text.indexOf(':') != text.lastIndexOf(':') && TIME.read(text) instanceof LocalTime time ? time : null;

    private final int yearGroup;
    private final int monthGroup;
    private final int dayGroup;

    DateSpelling(int yearGroup, int monthGroup, int dayGroup) {
        this.yearGroup = yearGroup;
        this.monthGroup = monthGroup;
        this.dayGroup = dayGroup;
    }

    @Override
    public @Nullable Object read(String text) {
        try {
            if (text.length() < DATE_LENGTH
                    || text.charAt(4) != '-'
                    || text.charAt(7) != '-'
                    || digits(text, 0, 4) < 0) {
                return readByPattern(text);
            }
            return this == ISO ? readIso(text) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The two commonest forms need no pattern. */
    private @Nullable Object readIso(String text) {
        LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
        if (text.length() == DATE_LENGTH) {
            return date;
        }
        if (text.length() == SECONDS_LENGTH
                && (text.charAt(10) == ' ' || text.charAt(10) == 'T')
                && text.charAt(13) == ':'
                && text.charAt(16) == ':') {
            return date.atTime(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19));
        }
        return readByPattern(text);
    }

    private @Nullable Object readByPattern(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || !fits(parts)) {
            return null;
        }
        int year = number(parts.group(yearGroup));
        if (parts.group(yearGroup).length() == 2) {
            year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
        }
        LocalDate date = LocalDate.of(year, month(parts.group(monthGroup)), number(parts.group(dayGroup)));
        if (parts.group("hour") == null) {
            return date;
        }
        LocalDateTime local = date.atTime(time(parts));
        return parts.group("offset") == null ? local : local.atOffset(offset(parts));
    }

    private static ZoneOffset offset(Matcher parts) {
        return ZoneOffset.of(parts.group("offset").replace("UTC", "Z"));
    }

    /** Tells dates from version numbers and the like. Nobody writes the month first with points. */
    private boolean fits(Matcher parts) {
        String year = parts.group(yearGroup);
        String month = parts.group(monthGroup);
        String day = parts.group(dayGroup);
        String separator = parts.group(2);
        boolean named = number(month) < 0;
        if (number(year) < 0 || day.length() > 2 || (!named && (month.length() > 2 || separator.equals(" ")))) {
            return false;
        }
        if (separator.equals(".") && (this == MDY || this == YMD)) {
            return false;
        }
        if (year.length() == 4) {
            return this != YMD;
        }
        return year.length() == 2
                && this != ISO
                && (named ? this != YMD : separator.equals("/") || month.length() + day.length() == 4);
    }

    private static LocalTime time(Matcher parts) {
        int hour = number(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            hour = hour > 12 ? -1 : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
        }
        String fraction = Objects.requireNonNullElse(parts.group("fraction"), "");
        return LocalTime.of(
                hour,
                number(parts.group("minute")),
                number(Objects.requireNonNullElse(parts.group("second"), "0")),
                digits(fraction + "000000000", 0, 9));
    }

    /** From its number, its English name or that name's first three letters; else -1. */
    private static int month(String text) {
        for (Month month : Month.values()) {
            boolean whole = text.length() == 3 || text.length() == month.name().length();
            if (whole && month.name().regionMatches(true, 0, text, 0, text.length())) {
                return month.getValue();
            }
        }
        return number(text);
    }

    private static int number(String text) {
        return digits(text, 0, text.length());
    }

    /** Returns -1 if there is anything but digits. */
    private static int digits(String text, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }
}
