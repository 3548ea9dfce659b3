package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.host.ExpressionFunction;
import dev.biengine.plugin.internals.ExpressionAccess;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.Alias;
import org.h2.expression.ArrayConstructorByQuery;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.Format;
import org.h2.expression.SearchedCase;
import org.h2.expression.SequenceValue;
import org.h2.expression.SimpleCase;
import org.h2.expression.Subquery;
import org.h2.expression.ValueExpression;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.condition.Comparison;
import org.h2.expression.function.CastSpecification;
import org.h2.expression.function.CoalesceFunction;
import org.h2.expression.function.JsonConstructorFunction;
import org.h2.expression.function.NamedExpression;
import org.h2.expression.function.NullIfFunction;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNull;

/** Translates scalar expressions over the fields of one scope. */
final class Expressions {
    private final Translation translation;
    private final PlanBuilder plans;
    private final Scope scope;
    private final Predicates predicates;

    Expressions(Translation translation, Scope scope) {
        this.translation = translation;
        this.scope = scope;
        plans = translation.plans;
        predicates = new Predicates(translation, this);
    }

    Scope scope() {
        return scope;
    }

    /** A value that has the expression's declared type. */
    RexNode value(Expression expression) {
        RexNode computed = scope.computed(expression);
        if (computed != null) {
            return computed;
        }
        if (expression instanceof Alias) {
            return value(expression.getNonAliasExpression());
        }
        if (isConstant(expression)) {
            translation.type(expression.getType());
            return plans.constant(translation.constants.ofDeclaredType(expression));
        }
        if (expression instanceof ExpressionColumn column) {
            return scope.column(References.of(column));
        }
        RexNode condition = predicates.translate(expression);
        return condition != null ? translation.asValue(condition) : compute(expression);
    }

    /** A value for something that takes any type, so that a parameter may have another one in each execution. */
    RexNode operand(Expression expression) {
        return isConstant(expression) ? plans.constant(translation.constants.ofAnyType(expression)) : value(expression);
    }

    /** A value after H2's implicit conversion. */
    RexNode converted(Expression expression, TypeInfo type) {
        return isConstant(expression)
                ? plans.constant(translation.constants.converted(expression, type))
                : translation.convert(value(expression), expression.getType(), type);
    }

    RexNode condition(Expression expression) {
        RexNode predicate =
                scope.computed(expression) != null || isConstant(expression) ? null : predicates.translate(expression);
        return predicate != null ? predicate : translation.asCondition(converted(expression, TypeInfo.TYPE_BOOLEAN));
    }

    boolean isConstant(Expression expression) {
        return translation.constants.isConstant(expression);
    }

    /** A call of H2's own code for one node; the definition says which kernel may stand in for it. */
    RexNode call(ScalarFunction definition, Expression node, List<RexNode> furtherOperands) {
        ExpressionFunction function = function(node);
        List<RexNode> operands = new ArrayList<>();
        function.operands().forEach(operand -> operands.add(operand(operand)));
        operands.addAll(furtherOperands);
        return call(definition, node, function, operands);
    }

    RexNode call(ScalarFunction definition, Expression node, ExpressionFunction function, List<RexNode> operands) {
        return plans.value(translation.operator(definition, function.name(), node.getType(), function), operands);
    }

    ExpressionFunction function(Expression node) {
        if (node instanceof DataAnalysisOperation) {
            throw DeclinedException.unsupported("An aggregate or window function in this place");
        }
        if (ExpressionAccess.subqueryOf(node) != null) {
            throw DeclinedException.unsupported("A subquery in this place");
        }
        if (!Inspection.ofNode(node).allows(Safety.RUN)) {
            throw DeclinedException.unsupported(nameOf(node) + ", which is not deterministic or has side effects,");
        }
        ExpressionFunction function = new ExpressionFunction(node, translation.session);
        if (node instanceof JsonConstructorFunction
                && function.operands().stream().anyMatch(Expressions::spreadsRows)) {
            throw DeclinedException.unsupported("A subquery in " + nameOf(node));
        }
        return function;
    }

    private RexNode compute(Expression expression) {
        TypeInfo type = expression.getType();
        List<Expression> children = Trees.children(expression);
        if (expression instanceof Subquery subquery) {
            return new Subqueries(translation, this).scalar(subquery);
        }
        if (expression instanceof ArrayConstructorByQuery) {
            return new Subqueries(translation, this).array(expression);
        }
        if (expression instanceof SearchedCase) {
            return searchedCase(type, children);
        }
        if (expression instanceof SimpleCase simple) {
            return simpleCase(simple);
        }
        if (expression instanceof NullIfFunction) {
            RexNode equal = predicates.compare(Comparison.EQUAL, children.get(0), children.get(1));
            return translation.choose(
                    type, List.of(equal, translation.constant(ValueNull.INSTANCE, type), value(children.get(0))));
        }
        if (expression instanceof CoalesceFunction function
                && function.getName().equals("COALESCE")) {
            return translation.coalesce(
                    type, children.stream().map(child -> converted(child, type)).toList());
        }
        if (expression instanceof CastSpecification cast
                && children.size() == 1
                && ExpressionAccess.domain(cast) == null) {
            boolean keepsSmallerScale =
                    type.getValueType() == Value.NUMERIC && translation.session.getMode().convertOnlyToSmallerScale;
            return call(keepsSmallerScale ? ScalarFunction.BY_HOST : Conversion.CAST, cast, List.of());
        }
        return new Functions(translation, this).translate(expression);
    }

    private RexNode searchedCase(TypeInfo type, List<Expression> children) {
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i + 1 < children.size(); i += 2) {
            operands.add(condition(children.get(i)));
            operands.add(converted(children.get(i + 1), type));
        }
        operands.add(
                converted(children.size() % 2 == 1 ? children.get(children.size() - 1) : ValueExpression.NULL, type));
        return translation.choose(type, operands);
    }

    private RexNode simpleCase(SimpleCase simple) {
        Expression tested = simple.getSubexpression(0);
        List<RexNode> operands = new ArrayList<>();
        for (ExpressionAccess.When when : ExpressionAccess.whens(simple)) {
            operands.add(plans.or(when.operands().stream()
                    .map(operand -> operand.isWhenConditionOperand()
                            ? condition(operand)
                            : predicates.compare(Comparison.EQUAL, tested, operand))
                    .toList()));
            operands.add(converted(when.result(), simple.getType()));
        }
        Expression otherwise = Objects.requireNonNullElse(ExpressionAccess.elseResult(simple), ValueExpression.NULL);
        operands.add(converted(otherwise, simple.getType()));
        return translation.choose(simple.getType(), operands);
    }

    private static boolean spreadsRows(Expression operand) {
        return operand instanceof Subquery
                || (operand instanceof Format && operand.getSubexpression(0) instanceof Subquery);
    }

    private static String nameOf(Expression node) {
        if (node instanceof NamedExpression named) {
            return named.getName();
        }
        return node instanceof SequenceValue
                ? "A sequence's value"
                : node.getClass().getSimpleName().toUpperCase(Locale.ROOT);
    }
}
