package dev.biengine.shell.load.convert;

import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with an optional sign, thousands separators and exponent. They are read as Long, BigDecimal or Double. */
enum NumberSpelling implements Spelling {
    POINT('.', ','),
    COMMA(',', '.'),
    /** For files that give no cause to take 1.234 for a thousand: a point counts only beside a comma. */
    EVIDENT_COMMA(',', '.');

    private static final int LONG_DIGITS = 18;
    private static final int LONGEST = 1000;
    private static final Map<String, Double> NOT_FINITE = Map.of(
            "NaN", Double.NaN,
            "Infinity", Double.POSITIVE_INFINITY,
            "-Infinity", Double.NEGATIVE_INFINITY,
            "inf", Double.POSITIVE_INFINITY,
            "-inf", Double.NEGATIVE_INFINITY);

    private final char mark;
    private final Pattern form;

    NumberSpelling(char mark, char separator) {
        this.mark = mark;
        String whole = "\\d+|[1-9]\\d{0,2}(?:[" + separator + "\u00A0\u202F]\\d{3})+";
        String fraction = "[" + mark + "]\\d+";
        this.form = Pattern.compile(
                "[-+]?(?:(?:" + whole + ")(?:" + fraction + ")?|" + fraction + ")(?:[eE][-+]?\\d{1,3})?");
    }

    @Override
    public @Nullable Object read(String written) {
        String text = withHyphen(written);
        Object plain = readPlain(text);
        if (plain != null) {
            return plain;
        }
        if (text.length() > LONGEST
                || (this == EVIDENT_COMMA && text.indexOf(',') < 0 && text.indexOf('.') >= 0)
                || !form.matcher(text).matches()) {
            return NOT_FINITE.get(text);
        }
        StringBuilder java = new StringBuilder();
        text.chars()
                .filter(c -> c == mark || "0123456789eE+-".indexOf(c) >= 0)
                .forEach(c -> java.append(c == mark ? '.' : (char) c));
        return new BigDecimal(java.toString());
    }

    /** Nearly all numbers are a few digits with at most a minus and a mark, and need no pattern. */
    private @Nullable Object readPlain(String text) {
        int length = text.length();
        int first = text.startsWith("-") ? 1 : 0;
        if (length == first || length - first > LONG_DIGITS) {
            return null;
        }
        long digits = 0;
        int scale = 0;
        for (int i = first; i < length; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (c == mark && scale == 0 && i < length - 1) {
                scale = length - 1 - i;
            } else {
                return null;
            }
        }
        long signed = first == 0 ? digits : -digits;
        return scale == 0 ? (Object) signed : BigDecimal.valueOf(signed, scale);
    }

    /** Whether the digits are likely a name, such as a postcode or a phone number, that a number would not keep. */
    static boolean isCode(String written) {
        String text = withHyphen(written);
        int first = text.startsWith("-") ? 1 : 0;
        return text.startsWith("+")
                || (text.length() > first + 1
                        && text.charAt(first) == '0'
                        && Character.isDigit(text.charAt(first + 1)));
    }

    /** Spreadsheets in Swedish, Finnish and some other languages write the typographic minus. */
    private static String withHyphen(String text) {
        return text.startsWith("\u2212") ? "-" + text.substring(1) : text;
    }
}
