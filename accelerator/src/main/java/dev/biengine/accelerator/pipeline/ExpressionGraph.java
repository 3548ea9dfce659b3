package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/** Walks over compiled expressions. */
final class ExpressionGraph {
    private ExpressionGraph() {}

    /** The roots and everything that they are computed from, each once. */
    static Set<Expression> closure(Collection<Expression> roots) {
        Set<Expression> seen = new LinkedHashSet<>(roots);
        Deque<Expression> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (Expression operand : pending.pop().operands()) {
                if (seen.add(operand)) {
                    pending.push(operand);
                }
            }
        }
        return seen;
    }

    static boolean needsStatementThread(Collection<Expression> roots) {
        return closure(roots).stream().anyMatch(Expression::needsStatementThread);
    }
}
