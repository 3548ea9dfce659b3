package dev.biengine.accelerator.plan;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * A subquery as a function. Its operands are the values that IN tests, and then the outer values that it refers to.
 *
 * <p>A subquery with outer values runs once for all their distinct combinations. It reads them from a
 * {@link CorrelationInput}, and the first column of its result says which combination each row is for.
 */
public final class SubqueryOperator extends SqlSpecialOperator {
    /** What is asked of the subquery's rows. */
    public enum Use {
        /** One column of the only row. */
        SCALAR,
        EXISTS,
        IN
    }

    private final Use use;
    private final Subplan plan;
    private final int column;

    /** {@code column} is the one that SCALAR reads, or the number that IN tests. */
    public SubqueryOperator(Use use, Subplan plan, int column) {
        super(use + "#" + plan.number() + "." + column, SqlKind.OTHER_FUNCTION);
        this.use = use;
        this.plan = plan;
        this.column = column;
    }

    public Use use() {
        return use;
    }

    public Subplan plan() {
        return plan;
    }

    public int column() {
        return column;
    }

    /** How many operands come before the outer values. */
    public int testedCount() {
        return use == Use.IN ? column : 0;
    }
}
