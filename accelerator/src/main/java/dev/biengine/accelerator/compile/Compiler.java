package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.logic.Conditional;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.Conditions;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.SubqueryOperator;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions over the rows of one pipeline. Equal subexpressions become one node.
 *
 * <p>Kernels compute every row, so the branches of CASE, COALESCE, AND and OR are compiled under a guard that says
 * which rows reach them. Only what can fail or is slow looks at the guard.
 */
public final class Compiler {
    private static final int ROWS_PER_COMPOSED_ENTRY = 2;

    private final Host host;
    private final Subqueries subqueries;
    private final Pipeline pipeline;
    private final IntFunction<Expression> fields;
    private final Map<RexNode, Expression> compiled = new HashMap<>();

    Compiler(Host host, Subqueries subqueries, Pipeline pipeline, IntFunction<Expression> fields) {
        this.host = host;
        this.subqueries = subqueries;
        this.pipeline = pipeline;
        this.fields = fields;
    }

    public Expression compile(RexNode node) {
        return compile(node, Guard.none());
    }

    public List<Expression> compileAll(List<RexNode> nodes) {
        return compileAll(nodes, Guard.none());
    }

    private Expression compile(RexNode node, Guard guard) {
        if (node instanceof RexInputRef field) {
            return fields.apply(field.getIndex());
        }
        Expression expression = compiled.get(node);
        if (expression == null) {
            int usesBefore = guard.uses();
            expression = compileAnew(node, guard);
            if (guard.uses() == usesBefore) {
                compiled.put(node, expression);
            }
        }
        return expression;
    }

    private Expression compileAnew(RexNode node, Guard guard) {
        if (node instanceof RexDynamicParam parameter) {
            return Constant.of(host.constant(parameter.getIndex()));
        }
        if (node instanceof RexLiteral literal) {
            return literal.isNull() ? Constant.nullLike(Domain.ofBooleans(true)) : Constant.of(literal.isAlwaysTrue());
        }
        RexCall call = (RexCall) node;
        Expression composed = compose(call);
        if (composed != null) {
            return composed;
        }
        Site site = new Site(host, pipeline, guard);
        if (call.getOperator() instanceof ScalarOperator scalar) {
            if (scalar.definition() == Conditional.CASE) {
                return compileCase(scalar, call.getOperands(), guard);
            }
            return scalar.definition() == Conditional.COALESCE
                    ? compileCoalesce(scalar, call.getOperands(), guard)
                    : compileFunction(new Call(
                            scalar.definition(),
                            scalar.type(),
                            scalar.function(),
                            compileAll(call.getOperands(), guard),
                            site));
        }
        if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
            return compileLogic(call, guard);
        }
        List<Expression> operands = compileAll(call.getOperands(), guard);
        if (call.getOperator() instanceof SubqueryOperator subquery) {
            return subqueries.run(subquery, operands, pipeline);
        }
        Expression first = operands.get(0);
        return switch (call.getKind()) {
            case NOT -> Logic.not(first);
            case IS_NULL -> NullTest.isNull(first);
            case IS_NOT_NULL -> NullTest.isNotNull(first);
            case IS_TRUE -> TruthTest.of(first);
            default -> Comparisons.compile(call.getKind(), first, operands.get(1), site);
        };
    }

    private static Expression compileFunction(Call call) {
        Expression remembered = call.definition().isRemembered() ? RememberedExpressions.tryToUse(call) : null;
        return remembered != null ? remembered : call.compile();
    }

    /** Tabulates nested functions of one text together, so that the texts between them need no dictionary. */
    private @Nullable Expression compose(RexCall call) {
        if (call.getOperands().stream().noneMatch(Conditions::makesText) || !Conditions.isPure(call)) {
            return null;
        }
        ImmutableBitSet read = RelOptUtil.InputFinder.bits(call);
        Expression text = read.cardinality() == 1 ? fields.apply(read.nth(0)) : null;
        return text == null
                        || pipeline.estimatedRows() < ROWS_PER_COMPOSED_ENTRY
                        || !(text.domain().codec() instanceof Codec.Coded)
                ? null
                : FunctionTable.tryToBuild(
                        List.of(text),
                        pipeline,
                        ROWS_PER_COMPOSED_ENTRY,
                        (entries, entry) -> Compilers.forOneValue(host, entries, entry.get(0))
                                .compile(call));
    }

    private List<Expression> compileAll(List<RexNode> nodes, Guard guard) {
        List<Expression> expressions = new ArrayList<>();
        for (RexNode node : nodes) {
            expressions.add(compile(node, guard));
        }
        return expressions;
    }

    private Expression compileLogic(RexCall call, Guard guard) {
        boolean and = call.isA(SqlKind.AND);
        List<Expression> operands = new ArrayList<>();
        Guard unsettled = guard;
        for (RexNode node : call.getOperands()) {
            Expression operand = compile(node, unsettled);
            operands.add(operand);
            unsettled = unsettled.unless(and ? Logic.not(operand) : operand);
        }
        return and ? Logic.and(operands) : Logic.or(operands);
    }

    private Expression compileCase(ScalarOperator operator, List<RexNode> operands, Guard guard) {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        Guard remaining = guard;
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            Expression condition = compile(operands.get(i), remaining);
            conditions.add(condition);
            values.add(compile(operands.get(i + 1), remaining.when(condition)));
            remaining = remaining.unless(condition);
        }
        values.add(compile(operands.get(operands.size() - 1), remaining));
        List<Expression> alike = CommonCodec.of(operator.type(), values, pipeline.resources());
        Expression result = alike.get(conditions.size());
        for (int i = conditions.size() - 1; i >= 0; i--) {
            result = Choice.of(conditions.get(i), alike.get(i), result);
        }
        return result;
    }

    private Expression compileCoalesce(ScalarOperator operator, List<RexNode> operands, Guard guard) {
        List<Expression> values = new ArrayList<>();
        Guard remaining = guard;
        for (RexNode node : operands) {
            Expression value = compile(node, remaining);
            values.add(value);
            if (!value.domain().nullable()) {
                break;
            }
            remaining = remaining.when(NullTest.isNull(value));
        }
        Expression result = null;
        for (Expression value : CommonCodec.of(operator.type(), values, pipeline.resources())) {
            result = result == null ? value : Choice.coalesce(result, value);
        }
        return Objects.requireNonNull(result);
    }
}
