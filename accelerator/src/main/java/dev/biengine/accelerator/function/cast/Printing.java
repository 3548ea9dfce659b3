package dev.biengine.accelerator.function.cast;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Digits;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.compile.Site;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.time.Moment;
import dev.biengine.accelerator.function.time.TimePattern;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values as the text that the host gives them. */
public final class Printing {
    private static final int MAX_TIME_LENGTH = 40;

    private static final int UUID_LENGTH = 36;
    private static final int QUARTERS_PER_HOUR = 4;

    private Printing() {}

    /** The bytes of a value's text. */
    public static Expression asText(Expression value, Site site) {
        return ByteValues.of(value.domain().type().kind() == Kind.TEXT ? value : of(value, site));
    }

    /** A value as one of the host's plain type of text. */
    static Expression of(Expression value, Site site) {
        ValueType from = value.domain().type();
        ValueType text = site.host().type(Kind.TEXT);
        HostFunction byHost = arguments -> arguments[0] == null ? null : text.fromText(from.toText(arguments[0]));
        return new Call(Printing::kernel, text, byHost, List.of(value), site).compile();
    }

    private static @Nullable Expression kernel(Call call) {
        Expression value = call.operand(0);
        return switch (call.kind(0)) {
            case INTEGER, DECIMAL -> ofDecimal(call);
            case DOUBLE ->
                call.forEachRow(
                        call.bytes(),
                        List.of(ToDouble.of(value, value.domain().type())),
                        (row, bits) -> row.arena()
                                .add(Double.toString(FloatBits.decode(bits)).getBytes(StandardCharsets.ISO_8859_1)));
            case DATE -> ofTime(call, TimePattern.DATE);
            case TIME -> ofTime(call, TimePattern.TIME);
            case TIMESTAMP, ZONED_TIMESTAMP -> ofTime(call, TimePattern.TIMESTAMP);
            case DURATION -> IntervalCasts.toText(call);
            case BINARY ->
                call.forEachRow(
                        call.bytes(),
                        List.of(ByteValues.of(value)),
                        (row, span) -> row.arena().isAscii(Arena.start(span), Arena.end(span))
                                ? span
                                : row.arena()
                                        .add(Cesu8.encode(new String(
                                                row.bytes(),
                                                Arena.start(span),
                                                Arena.length(span),
                                                StandardCharsets.UTF_8))));
            case UUID -> call.forEachRow(call.bytes(), List.of(ByteValues.of(value)), Printing::ofUuid);
            case JSON ->
                call.forEachRow(
                        call.bytes(),
                        List.of(ByteValues.of(value)),
                        (row, span) -> row.arena().isAlsoUtf8(span) ? span : row.toHost());
            default -> null;
        };
    }

    private static Expression ofDecimal(Call call) {
        Expression number = Tags.numberOf(call.operand(0));
        Expression ownScale = MixedScales.scaleOf(call.operand(0));
        int scale = number.domain().scale();
        Call.require(number.domain().isScaled());
        return call.forEachRow(call.bytes(), List.of(number, ownScale), (row, units) -> {
            int shown = (int) row.get(1);
            byte[] bytes = row.arena().room(Digits.MAX_LONG_LENGTH + 2L + Math.max(scale, shown));
            int end = Digits.write(units, scale, bytes, row.arena().size());
            if (shown < scale) {
                return row.arena().commit(end - (scale - shown) - (shown == 0 ? 1 : 0));
            }
            if (shown > scale && scale == 0) {
                bytes[end++] = '.';
            }
            Arrays.fill(bytes, end, end + shown - scale, (byte) '0');
            return row.arena().commit(end + shown - scale);
        });
    }

    private static Expression ofTime(Call call, TimePattern pattern) {
        Moment time = Moment.of(call.operand(0));
        int scale = time.scale();
        long unitsPerSecond = PowersOfTen.of(scale);
        boolean zoned = call.kind(0).isZoned();
        return call.forEachRow(call.bytes(), List.of(time.local(), time.offset()), (row, units) -> {
            long seconds = Math.floorDiv(units, unitsPerSecond);
            if (seconds < TimePattern.FIRST_SECOND || seconds > TimePattern.LAST_SECOND) {
                return row.toHost();
            }
            byte[] bytes = row.arena().room(MAX_TIME_LENGTH);
            int end = Digits.writeFraction(
                    units - seconds * unitsPerSecond,
                    scale,
                    bytes,
                    pattern.write(seconds, bytes, row.arena().size()));
            return row.arena().commit(zoned ? writeOffset((int) row.get(1), bytes, end) : end);
        });
    }

    private static int writeOffset(int quarters, byte[] bytes, int at) {
        bytes[at] = (byte) (quarters < 0 ? '-' : '+');
        int end = Digits.writePair(Math.abs(quarters) / QUARTERS_PER_HOUR, bytes, at + 1);
        if (quarters % QUARTERS_PER_HOUR == 0) {
            return end;
        }
        bytes[end] = ':';
        return Digits.writePair(Math.abs(quarters) % QUARTERS_PER_HOUR * 15, bytes, end + 1);
    }

    private static long ofUuid(Row row, long span) {
        byte[] bytes = row.arena().room(UUID_LENGTH);
        int at = row.arena().size();
        long high = Words.get(bytes, Arena.start(span));
        long low = Words.get(bytes, Arena.start(span) + Long.BYTES);
        long second = Digits.hexOf((int) (high >>> Integer.SIZE));
        long third = Digits.hexOf((int) low);
        // Each word writes over the unused end of the one before.
        Words.put(bytes, at, Digits.hexOf((int) high));
        Words.put(bytes, at + 8, second << Byte.SIZE | '-');
        Words.put(bytes, at + 13, second >>> Integer.SIZE << Byte.SIZE | '-');
        Words.put(bytes, at + 18, third << Byte.SIZE | '-');
        Words.put(bytes, at + 23, third >>> Integer.SIZE << Byte.SIZE | '-');
        Words.put(bytes, at + 28, Digits.hexOf((int) (low >>> Integer.SIZE)));
        return row.arena().commit(at + UUID_LENGTH);
    }
}
