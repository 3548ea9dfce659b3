package dev.biengine.accelerator.function.cast;

import com.google.common.primitives.Longs;
import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Digits;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.number.Rounding;
import dev.biengine.accelerator.function.time.Intervals;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.IntervalUnits;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.List;

/** Conversions to and from intervals. Each method throws {@link ArithmeticException} if it has no kernel. */
final class IntervalCasts {
    private static final int MAX_TEXT_LENGTH = 80;
    private static final long[] DURATION_FIELDS = {86_400, 3600, 60, 1};
    private static final List<String> DURATION_NAMES = List.of("DAY", "HOUR", "MINUTE", "SECOND");

    private IntervalCasts() {}

    /** A number counts the type's first field. CAST also rounds the seconds, and checks the digits of that field. */
    static Expression toInterval(Call call, boolean checks) {
        ValueType type = call.type();
        IntervalUnits units = type.units();
        Expression number = Tags.numberOf(call.operand(0));
        boolean hasSeconds = type.kind() == Kind.DURATION && units.trailing() == 1;
        Expression length;
        if (call.kind(0) == type.kind()) {
            length = Intervals.length(number);
        } else {
            Call.require(call.kind(0).isExactNumber() && number.domain().isScaled());
            Call.require(number.domain().scale() == 0
                    || (hasSeconds && number.domain().scale() <= 9));
            length = Linear.of(number, units.leading(), 0);
        }
        if (checks && hasSeconds && length.domain().scale() > type.scale()) {
            length = Rounding.toScale(length, type.scale(), RoundingMode.HALF_UP);
        }
        Expression interval = Intervals.of(type, length);
        double limit =
                Math.pow(10, (double) type.precision() + interval.domain().scale())
                        * ((double) units.leading() / (double) units.trailing());
        if (!checks || interval.domain().magnitude() < 0.999 * limit) {
            return interval;
        }
        long most = Math.multiplyExact(
                        PowersOfTen.of(
                                (int) type.precision() + interval.domain().scale()),
                        units.leading() / units.trailing())
                - 1;
        return NumberCasts.within(interval.domain().withBounds(-most, most), interval, call);
    }

    /** The first field, rounded by the others. */
    static Expression toWhole(Call call) {
        Expression length = Intervals.length(call.operand(0));
        long unit = Math.multiplyExact(
                call.operand(0).domain().type().units().leading(),
                PowersOfTen.of(length.domain().scale()));
        Expression whole = Retyped.of(Quotient.of(length, unit, RoundingMode.HALF_UP), call.type(), Codec.WHOLE);
        return NumberCasts.within(Domain.anyInteger(call.type()), whole, call);
    }

    /** Such as {@code INTERVAL '-1 02:03:04.5' DAY TO SECOND}. */
    static Expression toText(Call call) {
        Call.require(call.kind(0) == Kind.DURATION);
        Expression length = Intervals.length(call.operand(0));
        IntervalUnits units = call.operand(0).domain().type().units();
        int first = Longs.indexOf(DURATION_FIELDS, units.leading());
        int last = Longs.indexOf(DURATION_FIELDS, units.trailing());
        byte[] start = Cesu8.encode("INTERVAL '");
        byte[] end = Cesu8.encode(
                "' " + DURATION_NAMES.get(first) + (last > first ? " TO " + DURATION_NAMES.get(last) : ""));
        int scale = length.domain().scale();
        long unitsPerSecond = PowersOfTen.of(scale);
        return call.forEachRow(call.bytes(), List.of(length), (row, signed) -> {
            Arena arena = row.arena();
            int from = Arena.start(arena.add(start));
            byte[] bytes = arena.room(MAX_TEXT_LENGTH);
            int at = arena.size();
            if (signed < 0) {
                bytes[at++] = '-';
            }
            long seconds = Math.abs(signed) / unitsPerSecond;
            at = Digits.write(seconds / DURATION_FIELDS[first], 0, bytes, at);
            for (int field = first + 1; field <= last; field++) {
                bytes[at] = (byte) (field == 1 ? ' ' : ':');
                at = Digits.writePair(
                        (int) (seconds % DURATION_FIELDS[field - 1] / DURATION_FIELDS[field]), bytes, at + 1);
            }
            arena.commit(Digits.writeFraction(Math.abs(signed) % unitsPerSecond, scale, bytes, at));
            arena.add(end);
            return arena.since(from);
        });
    }
}
