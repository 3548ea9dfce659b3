package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.List;

/**
 * A node of a compiled expression. It is immutable and shared by all of a statement's threads; what changes lives in
 * each thread's {@link Frame}. A node that several others use is computed once per batch.
 */
public abstract class Expression {
    static final int NO_SLOT = -1;

    private final Domain domain;
    private final List<Expression> operands;

    /** Where frames keep this node's vector. Set once, by {@link Slots}. */
    int slot = NO_SLOT;

    protected Expression(Domain domain, List<Expression> operands) {
        this.domain = domain;
        this.operands = operands;
    }

    protected Expression(Domain domain, Expression... operands) {
        this(domain, List.of(operands));
    }

    public final Domain domain() {
        return domain;
    }

    public final List<Expression> operands() {
        return operands;
    }

    /**
     * Computes the frame's rows. Callers use {@link Frame#get}.
     *
     * @return {@code out}, or an operand's vector if that is the result already
     */
    protected abstract Vector evaluate(Frame frame, Vector out);

    /**
     * Whether the result should be carried through later filters and joins, and not computed again. Such a node returns
     * {@code out}, and does not share another vector's NULLs.
     */
    public boolean isCostly() {
        return false;
    }

    /** Whether only the statement's own thread may evaluate this node. */
    public boolean needsStatementThread() {
        return false;
    }

    /** The node that computes these very longs, whatever they stand for there. */
    public Expression source() {
        return this;
    }

    protected static boolean anyNullable(List<Expression> expressions) {
        return expressions.stream().anyMatch(expression -> expression.domain.nullable());
    }
}
