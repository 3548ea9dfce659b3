package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedOffsets;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;

/** Moves times between zones, by a table of the zone's changes within the times' bounds. */
public final class Zones {
    /** A timestamp, and the name of a zone or else nothing for the session's. */
    public static final ScalarFunction AT_TIME_ZONE = call -> {
        Host host = call.site().host();
        Call.require(call.type().kind() == Kind.ZONED_TIMESTAMP && call.kind(0) != Kind.DATE);
        Expression instant = Tags.numberOf(call.operand(0));
        if (call.kind(0) == Kind.TIMESTAMP) {
            Moment placed = placed(Moment.ofDated(instant), host.zone());
            if (call.size() == 1) {
                return placed.as(call.type());
            }
            instant = placed.instant();
        }
        Call.require(instant.domain().isScaled()
                && (call.kind(0) == Kind.TIMESTAMP || call.kind(0) == Kind.ZONED_TIMESTAMP));
        ZoneId zone;
        try {
            zone = call.size() == 1 ? host.zone() : host.zone(call.constantText(1));
        } catch (DeclinedException noSuchZone) {
            return null;
        }
        return MixedOffsets.join(
                call.type(), instant, offsets(instant, zone, ZoneOffsetTransition::toEpochSecond, Zones::quarters));
    };

    private static final int MAX_CHANGES = 20_000;

    private Zones() {}

    /** The local time in a zone, without that zone, at scaled seconds from 1970 at UTC. */
    public static Moment localAt(Expression instant, ZoneId zone) {
        long unitsPerSecond = PowersOfTen.of(instant.domain().scale());
        Expression offset =
                offsets(instant, zone, ZoneOffsetTransition::toEpochSecond, seconds -> seconds * unitsPerSecond);
        return Moment.ofLocal(Arithmetic.add(instant, offset));
    }

    /** A local time at the offset that the host gives it: after the change in a gap, and before it in an overlap. */
    public static Moment placed(Moment time, ZoneId zone) {
        return new Moment(time.local(), offsets(time.local(), zone, Zones::localBefore, Zones::quarters));
    }

    /** A local time, moved forward by the length of the gap if the zone skips it. */
    static Moment existing(Moment time, ZoneId zone) {
        LongUnaryOperator units = time::units;
        Expression after = offsets(time.local(), zone, Zones::localBefore, units);
        Expression before = offsets(
                time.local(),
                zone,
                change -> localBefore(change) + Math.max(0, change.getDuration().toSeconds()),
                units);
        return time.with(Arithmetic.add(time.local(), Arithmetic.subtract(after, before)));
    }

    private static long localBefore(ZoneOffsetTransition change) {
        return change.getDateTimeBefore().toEpochSecond(ZoneOffset.UTC);
    }

    private static long quarters(long seconds) {
        Call.require(seconds % Codec.MixedOffset.SECONDS_PER_STEP == 0);
        return seconds / Codec.MixedOffset.SECONDS_PER_STEP;
    }

    /**
     * The zone's offset at each of some scaled seconds.
     *
     * @param edge the second, among those, from which a change counts
     * @param unit gives the result for an offset in seconds
     */
    private static Expression offsets(
            Expression seconds, ZoneId zone, ToLongFunction<ZoneOffsetTransition> edge, LongUnaryOperator unit) {
        Moment bounded = Moment.ofLocal(seconds);
        long first = Math.floorDiv(seconds.domain().min(), bounded.units(1));
        long last = Math.floorDiv(seconds.domain().max(), bounded.units(1));
        ZoneRules rules = zone.getRules();
        Instant start = Instant.ofEpochSecond(first - 2 * Moment.DAY);
        long initial = rules.getOffset(start).getTotalSeconds();
        List<Steps.Step> steps = new ArrayList<>();
        for (ZoneOffsetTransition change = rules.nextTransition(start);
                change != null && edge.applyAsLong(change) <= last;
                change = rules.nextTransition(change.getInstant())) {
            long after = change.getOffsetAfter().getTotalSeconds();
            if (edge.applyAsLong(change) <= first) {
                initial = after;
            } else {
                steps.add(new Steps.Step(bounded.units(edge.applyAsLong(change)), unit.applyAsLong(after)));
                Call.require(steps.size() <= MAX_CHANGES);
            }
        }
        return Steps.of(seconds, unit.applyAsLong(initial), steps);
    }
}
