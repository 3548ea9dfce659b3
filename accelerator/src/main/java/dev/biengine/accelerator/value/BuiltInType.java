package dev.biengine.accelerator.value;

import java.math.BigDecimal;

/**
 * The types of what the accelerator computes for its own use: conditions, positions, counts and ranks. Their values
 * are {@link Long}s, so such a result is given one of the host's types before the host sees it.
 */
public enum BuiltInType implements ValueType {
    BOOLEAN(Kind.BOOLEAN),
    BIGINT(Kind.INTEGER);

    private final Kind kind;

    BuiltInType(Kind kind) {
        this.kind = kind;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public int scale() {
        return 0;
    }

    @Override
    public long precision() {
        return Long.SIZE;
    }

    @Override
    public boolean hasOneFormPerValue() {
        return true;
    }

    @Override
    public boolean isPlainText() {
        return false;
    }

    @Override
    public int compare(Object left, Object right) {
        return Long.compare((Long) left, (Long) right);
    }

    @Override
    public Object fromScaled(long units, int scale) {
        return units;
    }

    @Override
    public long toScaled(Object value, int scale) {
        return (Long) value;
    }

    @Override
    public Object fromDouble(double value) {
        throw wrongKind();
    }

    @Override
    public double toDouble(Object value) {
        throw wrongKind();
    }

    @Override
    public Object fromDecimal(BigDecimal value) {
        throw wrongKind();
    }

    @Override
    public BigDecimal toDecimal(Object value) {
        throw wrongKind();
    }

    @Override
    public Object fromText(String value) {
        throw wrongKind();
    }

    @Override
    public String toText(Object value) {
        throw wrongKind();
    }

    @Override
    public Layout layout() {
        return new LongLayout(this);
    }

    private IllegalStateException wrongKind() {
        return new IllegalStateException("Not a conversion for " + kind);
    }
}
