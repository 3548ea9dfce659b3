package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.ConstantBytes;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A group key that is a function of other keys. Rows are not grouped by it; it is computed once for each group. */
final class DependentKey extends Expression {
    private final Expression key;
    private final List<Expression> determinants;

    /** {@code ofGroups} are the determinants' values, for a pipeline that scans the groups. */
    DependentKey(Expression key, List<Expression> determinants, List<Expression> ofGroups) {
        super(key.domain(), ofGroups);
        this.key = key;
        this.determinants = determinants;
    }

    /** The keys that no others determine; at least one, if there are any. */
    static List<Expression> independent(List<Expression> keys) {
        List<Expression> kept = new ArrayList<>(new LinkedHashSet<>(keys));
        for (int index = kept.size() - 1; index >= 0 && kept.size() > 1; index--) {
            Expression key = kept.remove(index);
            Set<Expression> known =
                    kept.stream().map(Expression::source).collect(Collectors.toCollection(HashSet::new));
            if (!isDetermined(key, known)) {
                kept.add(index, key);
            }
        }
        return kept;
    }

    private static boolean isDetermined(Expression node, Set<Expression> known) {
        if (node instanceof Constant || node instanceof ConstantBytes || known.contains(node)) {
            return true;
        }
        boolean determined = !node.operands().isEmpty()
                && !node.needsStatementThread()
                && node.operands().stream().allMatch(operand -> isDetermined(operand, known));
        if (determined) {
            known.add(node);
        }
        return determined;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Frame inner = frame.state(this, Frame.class, frame::newSibling);
        inner.start(0, frame.count());
        for (int i = 0; i < determinants.size(); i++) {
            Vector known = frame.get(operands().get(i));
            Vector supplied = inner.supply(determinants.get(i).source());
            System.arraycopy(known.values(), 0, supplied.values(), 0, frame.count());
            supplied.shareNulls(known.nulls());
        }
        return inner.get(key);
    }
}
