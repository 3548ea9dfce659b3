package dev.biengine.accelerator.plan;

import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/** The name and pattern of a rule that has nothing to configure. */
record FixedRuleConfig(String description, RelRule.OperandTransform operandSupplier) implements RelRule.Config {
    @Override
    public RelOptRule toRule() {
        throw new UnsupportedOperationException();
    }

    @Override
    public RelRule.Config withRelBuilderFactory(RelBuilderFactory factory) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RelRule.Config withDescription(@Nullable String other) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RelRule.Config withOperandSupplier(RelRule.OperandTransform other) {
        throw new UnsupportedOperationException();
    }
}
