package dev.biengine.accelerator.function.cast;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Digits;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.time.TimePattern;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions of text in its plainest forms. The host reads all others, and raises the errors. */
public final class Parsing {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int MAX_DIGITS = PowersOfTen.MAX_EXPONENT;
    private static final int[] UUID_GROUP_ENDS = {8, 13, 18, 23, 36};
    private static final int UUID_BYTES = 16;

    private Parsing() {}

    /** A constant text as a UUID, if that is what it is compared with; any other operand unchanged. */
    public static Expression comparableTo(Domain other, Expression operand) {
        ValueType type = operand.domain().type();
        Object text = operand instanceof Constant constant && type.isPlainText() ? constant.value() : null;
        if (text == null || other.type().kind() != Kind.UUID) {
            return operand;
        }
        Arena arena = new Arena(bytes -> {});
        long uuid = uuid(arena, arena.add(Cesu8.encode(type.toText(text))));
        return uuid == NOT_PLAIN
                ? operand
                : Constant.of(new HostValue(
                        other.type(),
                        other.type().layout().fromBytes(arena.array(), Arena.start(uuid), Arena.end(uuid))));
    }

    static @Nullable Expression compile(Call call) {
        ValueType type = call.type();
        return switch (type.kind()) {
            case INTEGER -> parse(call, Domain.anyInteger(type), (row, span) -> decimal(row.bytes(), span, 0, false));
            case DECIMAL -> {
                Call.require(type.scale() <= MAX_DIGITS);
                long most = PowersOfTen.of((int) Math.min(MAX_DIGITS, type.precision())) - 1;
                int scale = type.scale();
                yield parse(
                        call,
                        optimistic(call, new Codec.Scaled(scale), -most, most),
                        (row, span) -> decimal(row.bytes(), span, scale, true));
            }
            case DOUBLE -> parse(call, Domain.anyFloat(type), Parsing::floatingPoint);
            case DATE ->
                parse(
                        call,
                        optimistic(
                                call,
                                Codec.WHOLE,
                                TimePattern.FIRST_SECOND / Codec.Scaled.SECONDS_PER_DAY,
                                TimePattern.LAST_SECOND / Codec.Scaled.SECONDS_PER_DAY),
                        Parsing::date);
            case TIME -> {
                long unitsPerSecond = PowersOfTen.of(type.scale());
                yield parse(
                        call,
                        new Domain(
                                type,
                                new Codec.Scaled(type.scale()),
                                0,
                                Codec.Scaled.SECONDS_PER_DAY * unitsPerSecond - 1,
                                true),
                        (row, span) -> {
                            long seconds = TimePattern.TIME.read(row.bytes(), Arena.start(span), Arena.end(span));
                            int point = Arena.start(span) + TimePattern.TIME.length();
                            int end = afterFraction(row.bytes(), point, Arena.end(span), type.scale());
                            return seconds == TimePattern.NO_MATCH || end != Arena.end(span)
                                    ? NOT_PLAIN
                                    : seconds * unitsPerSecond + fraction(row.bytes(), point, end, type.scale());
                        });
            }
            case TIMESTAMP, ZONED_TIMESTAMP -> timestamps(call);
            case UUID -> parse(call, call.bytes(), (row, span) -> uuid(row.arena(), span));
            default -> null;
        };
    }

    private static Domain optimistic(Call call, Codec codec, long min, long max) {
        call.resources().takeAChance();
        return new Domain(call.type(), codec, min, max, true);
    }

    private static Expression parse(Call call, Domain result, RowFunction parser) {
        long min = Math.max(NOT_PLAIN + 1, result.min());
        long max = result.max();
        return call.forEachRow(result, List.of(call.text(0)), (row, span) -> {
            long value = parser.apply(row, span);
            return value < min || value > max ? row.toHost() : value;
        });
    }

    /** Digits with perhaps a minus and a point, rounded to units of {@code 10^-scale}. */
    private static long decimal(byte[] bytes, long span, int scale, boolean allowsPoint) {
        int end = Arena.end(span);
        boolean negative = Arena.length(span) > 0 && bytes[Arena.start(span)] == '-';
        int first = Arena.start(span) + (negative ? 1 : 0);
        long units = 0;
        int point = end;
        for (int at = first; at < end; at++) {
            if (Digits.isDigit(bytes[at])) {
                units = 10 * units + bytes[at] - '0';
            } else if (bytes[at] == '.' && allowsPoint && point == end && at > first) {
                point = at;
            } else {
                return NOT_PLAIN;
            }
        }
        int ownScale = Math.max(0, end - point - 1);
        if (first == end || point - first + Math.max(scale, ownScale) > MAX_DIGITS) {
            return NOT_PLAIN;
        }
        if (ownScale <= scale) {
            units *= PowersOfTen.of(scale - ownScale);
        } else {
            long unit = PowersOfTen.of(ownScale - scale);
            units = (units + unit / 2) / unit;
        }
        return negative ? -units : units;
    }

    private static long floatingPoint(Row row, long span) {
        int point = Arena.end(span) - 1;
        while (point >= Arena.start(span) && row.bytes()[point] != '.') {
            point--;
        }
        int scale = point < Arena.start(span) ? 0 : Arena.end(span) - point - 1;
        long units = decimal(row.bytes(), span, scale, true);
        if (units > -Values.SHORT_DECIMAL_LIMIT && units < Values.SHORT_DECIMAL_LIMIT) {
            return FloatBits.encode((double) units / (double) PowersOfTen.of(scale));
        }
        try {
            return FloatBits.encode(Double.parseDouble(Cesu8.decode(row.arena(), span)));
        } catch (NumberFormatException notANumber) {
            return NOT_PLAIN;
        }
    }

    private static long date(Row row, long span) {
        long seconds = TimePattern.DATE.read(row.bytes(), Arena.start(span), Arena.end(span));
        return seconds == TimePattern.NO_MATCH || Arena.length(span) != TimePattern.DATE.length()
                ? NOT_PLAIN
                : seconds / Codec.Scaled.SECONDS_PER_DAY;
    }

    private static Expression timestamps(Call call) {
        int scale = call.type().scale();
        long unitsPerSecond = PowersOfTen.of(scale);
        Codec.MixedOffset zoned = call.type().kind().isZoned() ? new Codec.MixedOffset(scale) : null;
        int tagBits = zoned == null ? 0 : zoned.tagBits();
        // With room for an offset, and for arithmetic on the result.
        long most = Math.min(TimePattern.LAST_SECOND, (Long.MAX_VALUE >> (tagBits + 1)) / unitsPerSecond);
        long bound = ((most + Codec.Scaled.SECONDS_PER_DAY) * unitsPerSecond) << tagBits;
        return parse(
                call, optimistic(call, zoned == null ? new Codec.Scaled(scale) : zoned, -bound, bound), (row, span) -> {
                    byte[] bytes = row.bytes();
                    int at = Arena.start(span);
                    int end = Arena.end(span);
                    boolean hasTime = end - at > TimePattern.DATE.length();
                    TimePattern pattern = hasTime && bytes[at + TimePattern.DATE.length()] == 'T'
                            ? TimePattern.ISO_TIMESTAMP
                            : hasTime ? TimePattern.TIMESTAMP : TimePattern.DATE;
                    long seconds = pattern.read(bytes, at, end);
                    if (seconds < -most || seconds > most) {
                        return NOT_PLAIN;
                    }
                    at += pattern.length();
                    int point = at;
                    at = afterFraction(bytes, point, end, scale);
                    long units = seconds * unitsPerSecond + fraction(bytes, point, at, scale);
                    if (zoned == null) {
                        return at == end ? units : NOT_PLAIN;
                    }
                    long offset = hasTime ? offset(bytes, at, end) : NOT_PLAIN;
                    return offset == NOT_PLAIN
                            ? NOT_PLAIN
                            : zoned.encode(units - offset * unitsPerSecond, (int) offset);
                });
    }

    /** The position after a point and at most so many digits, if they are there. */
    private static int afterFraction(byte[] bytes, int point, int end, int digits) {
        int at = point + 1;
        while (at < end && at <= point + digits && bytes[point] == '.' && Digits.isDigit(bytes[at])) {
            at++;
        }
        return at == point + 1 ? point : at;
    }

    private static long fraction(byte[] bytes, int point, int end, int scale) {
        long units = 0;
        for (int at = point + 1; at < end; at++) {
            units = 10 * units + bytes[at] - '0';
        }
        return end == point ? 0 : units * PowersOfTen.of(scale - (end - point - 1));
    }

    /** The seconds of {@code Z}, {@code +01} or {@code -03:30}. */
    private static long offset(byte[] bytes, int at, int end) {
        if (end - at == 1 && bytes[at] == 'Z') {
            return 0;
        }
        boolean hasMinutes =
                end - at == 6 && bytes[at + 3] == ':' && Digits.isDigit(bytes[at + 4]) && Digits.isDigit(bytes[at + 5]);
        if ((end - at != 3 && !hasMinutes)
                || (bytes[at] != '+' && bytes[at] != '-')
                || !Digits.isDigit(bytes[at + 1])
                || !Digits.isDigit(bytes[at + 2])) {
            return NOT_PLAIN;
        }
        int hours = Digits.readPair(bytes, at + 1);
        int minutes = hasMinutes ? Digits.readPair(bytes, at + 4) : 0;
        return hours > 17 || minutes > 45 || minutes % 15 != 0
                ? NOT_PLAIN
                : (bytes[at] == '-' ? -60L : 60L) * (60 * hours + minutes);
    }

    private static long uuid(Arena arena, long span) {
        if (Arena.length(span) != UUID_GROUP_ENDS[UUID_GROUP_ENDS.length - 1]) {
            return NOT_PLAIN;
        }
        byte[] bytes = arena.room(UUID_BYTES);
        int at = arena.size();
        int from = Arena.start(span);
        for (int groupEnd : UUID_GROUP_ENDS) {
            int to = Arena.start(span) + groupEnd;
            at = Digits.readHex(bytes, from, to, at);
            if (at < 0 || (to < Arena.end(span) && bytes[to] != '-')) {
                return NOT_PLAIN;
            }
            from = to + 1;
        }
        return arena.commit(at);
    }
}
