package dev.biengine.plugin.host;

import org.h2.engine.SessionLocal;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.Operation0;
import org.h2.value.TypeInfo;
import org.h2.value.Typed;
import org.h2.value.Value;
import org.h2.value.ValueNull;

/** Stands in for an operand of one of H2's expressions, and gives it the value that it was last set to. */
public final class Argument extends Operation0 {
    private final Typed original;
    private final int position;
    private Value value = ValueNull.INSTANCE;

    public Argument(Typed original, int position) {
        this.original = original;
        this.position = position;
    }

    void set(Value next) {
        value = next;
    }

    @Override
    public Value getValue(SessionLocal session) {
        return value;
    }

    @Override
    public TypeInfo getType() {
        return original.getType();
    }

    @Override
    public StringBuilder getUnenclosedSQL(StringBuilder builder, int sqlFlags) {
        return builder.append('$').append(position);
    }

    @Override
    public boolean isEverything(ExpressionVisitor visitor) {
        return true;
    }

    @Override
    public int getCost() {
        return 0;
    }
}
