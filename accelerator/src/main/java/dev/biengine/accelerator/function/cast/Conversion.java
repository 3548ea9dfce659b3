package dev.biengine.accelerator.function.cast;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.nested.JsonValues;
import dev.biengine.accelerator.function.nested.ListBuilding;
import dev.biengine.accelerator.function.time.Moment;
import dev.biengine.accelerator.function.time.Zones;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions of one operand to the result's type. */
public enum Conversion implements ScalarFunction {
    /** An implicit one, which changes neither scale nor length. */
    CONVERT,
    /** This also rounds to the type's scale, and checks or cuts to its precision. */
    CAST;

    @Override
    public @Nullable Expression compile(Call call) {
        Kind from = call.kind(0);
        Kind to = call.type().kind();
        if (Constant.isNull(call.operand(0))) {
            return Constant.of(new HostValue(call.type(), null));
        }
        if (to == Kind.TEXT) {
            return toText(call);
        }
        if (to == Kind.BINARY) {
            return BinaryCasts.toBinary(call, this == CAST);
        }
        if (to == Kind.JSON) {
            return this == CONVERT || call.type().precision() >= Arena.MAX_BYTES ? JsonValues.convert(call) : null;
        }
        if (from == Kind.TEXT) {
            return this == CAST || to == Kind.UUID || to == Kind.INTEGER || to == Kind.DOUBLE
                    ? Parsing.compile(call)
                    : null;
        }
        return switch (to) {
            case BOOLEAN -> from == to ? Retyped.of(call.operand(0), call.type()) : null;
            case INTEGER, DECIMAL, DECFLOAT, REAL, DOUBLE ->
                this == CAST ? NumberCasts.cast(call) : NumberCasts.convert(call);
            case DATE, TIME, TIMESTAMP, ZONED_TIMESTAMP -> toTime(call);
            case ZONED_TIME ->
                from == Kind.ZONED_TIMESTAMP
                                && (this == CONVERT
                                        || call.operand(0).domain().scale()
                                                <= call.type().scale())
                        ? timeOfDay(call)
                        : null;
            case MONTHS, DURATION -> IntervalCasts.toInterval(call, this == CAST);
            case UUID -> BinaryCasts.toUuid(call);
            case LIST -> ListBuilding.convert(call);
            default -> null;
        };
    }

    private Expression toText(Call call) {
        Call.require(call.kind(0) != Kind.OTHER);
        Domain domain = call.operand(0).domain();
        long limit = this == CAST ? call.type().precision() : Integer.MAX_VALUE;
        boolean isSame =
                call.kind(0) == Kind.TEXT && domain.layout().equals(call.type().layout());
        Expression text = isSame ? call.operand(0) : Printing.of(call.operand(0), call.site());
        // A computed text may be longer than its type says.
        if (limit >= Arena.MAX_BYTES) {
            return Retyped.of(text, call.type());
        }
        return call.site()
                .forEachRow(
                        call.bytes(),
                        List.of(ByteValues.of(text)),
                        (row, span) -> Arena.span(
                                Arena.start(span), row.arena().skip(Arena.start(span), Arena.end(span), limit)));
    }

    private static Expression timeOfDay(Call call) {
        Moment time = Moment.of(call.operand(0));
        return new Moment(time.timeOfDay(), time.offset()).as(call.type());
    }

    /** A zoned time is first moved to the session's zone, and a local one is taken to be there. */
    private @Nullable Expression toTime(Call call) {
        ValueType type = call.type();
        Kind from = call.kind(0);
        Expression operand = call.operand(0);
        boolean rounds =
                this == CAST && type.kind() != Kind.DATE && operand.domain().scale() > type.scale();
        if (from == type.kind() && !rounds) {
            return operand.domain().isTransient() || operand.domain().codec() instanceof Codec.Coded
                    ? null
                    : Retyped.of(operand, type);
        }
        Moment time = Moment.ofDated(operand);
        if (from != type.kind() && from.isZoned()) {
            time = Zones.localAt(Tags.numberOf(operand), call.site().host().zone());
        } else if (from != type.kind() && type.kind().isZoned()) {
            time = Zones.placed(time, call.site().host().zone());
        }
        if (type.kind() == Kind.TIME) {
            return rounds ? null : Retyped.of(time.timeOfDay(), type);
        }
        if (rounds) {
            long unit = PowersOfTen.of(time.scale() - type.scale());
            Expression rounded = Quotient.of(Linear.of(time.local(), 1, unit / 2), unit, RoundingMode.FLOOR);
            time = new Moment(Retyped.of(rounded, type, new Codec.Scaled(type.scale())), time.offset());
        }
        return time.as(type);
    }
}
