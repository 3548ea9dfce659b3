package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.ValueType;
import java.math.BigDecimal;

/** A type whose host values are Java's own strings or doubles. */
public record PlainType(Kind kind, boolean ignoresCase) implements ValueType {
    @Override
    public int scale() {
        return 0;
    }

    @Override
    public long precision() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int compare(Object left, Object right) {
        return ignoresCase
                ? toText(left).compareToIgnoreCase(toText(right))
                : toText(left).compareTo(toText(right));
    }

    @Override
    public boolean hasOneFormPerValue() {
        return !ignoresCase;
    }

    @Override
    public boolean isPlainText() {
        return kind == Kind.TEXT && !ignoresCase;
    }

    @Override
    public Object fromScaled(long units, int scale) {
        return fromDecimal(BigDecimal.valueOf(units, scale));
    }

    @Override
    public long toScaled(Object value, int scale) {
        return toDecimal(value).scaleByPowerOfTen(scale).longValueExact();
    }

    @Override
    public Object fromDouble(double value) {
        return value;
    }

    @Override
    public double toDouble(Object value) {
        return (Double) value;
    }

    @Override
    public Object fromDecimal(BigDecimal value) {
        return value.doubleValue();
    }

    @Override
    public BigDecimal toDecimal(Object value) {
        return BigDecimal.valueOf(toDouble(value));
    }

    @Override
    public Object fromText(String value) {
        return value;
    }

    @Override
    public String toText(Object value) {
        return (String) value;
    }

    @Override
    public Layout layout() {
        return new Text(isPlainText());
    }

    private record Text(boolean isOrdered) implements Layout {
        @Override
        public byte[] toBytes(Object value) {
            return Cesu8.encode((String) value);
        }

        @Override
        public Object fromBytes(byte[] bytes, int from, int to) {
            return Cesu8.decode(bytes, from, to);
        }
    }
}
