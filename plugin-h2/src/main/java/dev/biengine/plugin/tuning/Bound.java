package dev.biengine.plugin.tuning;

import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.value.Kind;
import java.util.Set;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of a term with a constant of its own kind, or with any exact number if it is one.
 *
 * @param kind with the term on the left
 */
record Bound(String term, SqlKind kind, Object constant) {
    private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.DECIMAL);
    private static final Set<Kind> TIMES = Set.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP);

    /** Null if the condition is no such comparison. The host is that of the condition's plan. */
    static @Nullable Bound of(Term condition, Host host) {
        SqlKind kind = condition.source().getKind();
        if (kind != SqlKind.EQUALS && !kind.belongsTo(SqlKind.ORDER_COMPARISON)) {
            return null;
        }
        Term left = condition.operands().get(0);
        Term right = condition.operands().get(1);
        return left.source() instanceof RexDynamicParam
                ? of(right, kind.reverse(), left, host)
                : of(left, kind, right, host);
    }

    private static @Nullable Bound of(Term term, SqlKind kind, Term other, Host host) {
        if (!(other.source() instanceof RexDynamicParam parameter) || term.type() == null) {
            return null;
        }
        HostValue constant = host.constant(parameter.getIndex());
        Kind ofTerm = term.type().kind();
        Kind ofConstant = constant.type().kind();
        boolean inOrder = (NUMBERS.contains(ofTerm) && NUMBERS.contains(ofConstant))
                || (TIMES.contains(ofTerm) && ofTerm == ofConstant);
        return inOrder && constant.value() != null ? new Bound(term.text(), kind, constant.value()) : null;
    }

    /** Whether every row that meets this bound meets the other. */
    boolean implies(Bound wider, Host host) {
        if (!term.equals(wider.term)) {
            return false;
        }
        int order = host.compare(constant, wider.constant);
        if (order == 0) {
            return kind == wider.kind
                    || (wider.includesConstant() && (kind == SqlKind.EQUALS || side() == wider.side()));
        }
        return Integer.signum(order) == wider.side() && (kind == SqlKind.EQUALS || side() == wider.side());
    }

    private boolean includesConstant() {
        return kind != SqlKind.LESS_THAN && kind != SqlKind.GREATER_THAN;
    }

    /** On which side of the constant the other values lie, or 0 if there are none. */
    private int side() {
        return switch (kind) {
            case LESS_THAN, LESS_THAN_OR_EQUAL -> -1;
            case GREATER_THAN, GREATER_THAN_OR_EQUAL -> 1;
            default -> 0;
        };
    }
}
