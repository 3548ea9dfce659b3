package dev.biengine.plugin.translate;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.logic.InList;
import dev.biengine.accelerator.function.text.Like;
import dev.biengine.accelerator.function.text.RegularExpression;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionList;
import org.h2.expression.condition.BetweenPredicate;
import org.h2.expression.condition.BooleanTest;
import org.h2.expression.condition.CompareLike;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.condition.ConditionInArray;
import org.h2.expression.condition.ConditionInQuery;
import org.h2.expression.condition.ConditionLocalAndGlobal;
import org.h2.expression.condition.ConditionNot;
import org.h2.expression.condition.ExistsPredicate;
import org.h2.expression.condition.NullPredicate;
import org.h2.expression.condition.UniquePredicate;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** Translates conditions, to Calcite's own logical operators and comparisons where these mean the same. */
final class Predicates {
    /** For each comparison of order, the one that equal values fail. */
    private static final Map<Integer, Integer> STRICT = Map.of(
            Comparison.SMALLER,
            Comparison.SMALLER,
            Comparison.SMALLER_EQUAL,
            Comparison.SMALLER,
            Comparison.BIGGER,
            Comparison.BIGGER,
            Comparison.BIGGER_EQUAL,
            Comparison.BIGGER);

    private final Translation translation;
    private final PlanBuilder plans;
    private final Expressions expressions;

    Predicates(Translation translation, Expressions expressions) {
        this.translation = translation;
        this.expressions = expressions;
        plans = translation.plans;
    }

    /** Null if the node is to be treated as any other function. */
    @Nullable
    RexNode translate(Expression node) {
        if (node instanceof ExistsPredicate) {
            return new Subqueries(translation, expressions).exists(node);
        }
        if (node instanceof UniquePredicate unique) {
            return new Subqueries(translation, expressions).unique(unique);
        }
        if (node instanceof ConditionInQuery quantified) {
            return new Subqueries(translation, expressions).quantified(quantified);
        }
        List<Expression> operands = Trees.children(node);
        if (node instanceof ConditionAndOr
                || node instanceof ConditionAndOrN
                || node instanceof ConditionLocalAndGlobal) {
            List<RexNode> conditions =
                    operands.stream().map(expressions::condition).toList();
            boolean and = node instanceof ConditionLocalAndGlobal || ExpressionAccess.isAnd(node);
            return and ? plans.and(conditions) : plans.or(conditions);
        }
        if (node instanceof ConditionNot) {
            return plans.not(expressions.condition(operands.get(0)));
        }
        if (node instanceof Comparison comparison) {
            return comparison(ExpressionAccess.compareType(comparison), operands.get(0), operands.get(1));
        }
        if (ExpressionAccess.isInList(node)) {
            translation.indexLookups.checkList(node);
        } else if (node instanceof ConditionInArray inArray) {
            translation.indexLookups.checkArray(inArray);
        }
        return operands.stream().anyMatch(Predicates::isCollection) ? null : test(node, operands);
    }

    private @Nullable RexNode comparison(int compareType, Expression left, Expression right) {
        if ((compareType == Comparison.EQUAL || STRICT.containsKey(compareType))
                && left instanceof ExpressionList leftRow
                && right instanceof ExpressionList rightRow
                && !leftRow.isArray()
                && !rightRow.isArray()
                && left.getSubexpressionCount() == right.getSubexpressionCount()) {
            if (compareType != Comparison.EQUAL) {
                return Stream.of(left, right)
                                        .flatMap(row -> Trees.children(row).stream())
                                        .anyMatch(Predicates::isCollection)
                                || left.getSubexpressionCount() == 0
                        ? null
                        : inOrder(compareType, left, right, 0);
            }
            return plans.and(IntStream.range(0, left.getSubexpressionCount())
                    .mapToObj(
                            field -> compare(compareType, left.getSubexpression(field), right.getSubexpression(field)))
                    .toList());
        }
        return compareType == Comparison.SPATIAL_INTERSECTS || isCollection(left) || isCollection(right)
                ? null
                : compare(compareType, left, right);
    }

    /** Two rows, by their fields from one on. The first that differs decides, and a NULL before it leaves the answer unknown. */
    private RexNode inOrder(int compareType, Expression left, Expression right, int field) {
        Expression own = left.getSubexpression(field);
        Expression other = right.getSubexpression(field);
        if (field == left.getSubexpressionCount() - 1) {
            return compare(compareType, own, other);
        }
        RexNode ties =
                plans.and(List.of(compare(Comparison.EQUAL, own, other), inOrder(compareType, left, right, field + 1)));
        return plans.or(List.of(compare(requireNonNull(STRICT.get(compareType)), own, other), ties));
    }

    private @Nullable RexNode test(Expression node, List<Expression> operands) {
        if (node instanceof NullPredicate) {
            SqlOperator test =
                    ExpressionAccess.isNegated(node) ? SqlStdOperatorTable.IS_NOT_NULL : SqlStdOperatorTable.IS_NULL;
            return plans.condition(test, expressions.operand(operands.get(0)));
        }
        if (node instanceof BooleanTest test) {
            Boolean truth = ExpressionAccess.testedTruth(test);
            RexNode holds = truth == null
                    ? plans.condition(SqlStdOperatorTable.IS_NULL, expressions.operand(operands.get(0)))
                    : plans.condition(
                            SqlStdOperatorTable.IS_TRUE, negatedIf(expressions.condition(operands.get(0)), !truth));
            return negatedIf(holds, ExpressionAccess.isNegated(node));
        }
        if (node instanceof BetweenPredicate between && !ExpressionAccess.isSymmetric(between)) {
            RexNode within = plans.and(List.of(
                    compare(Comparison.BIGGER_EQUAL, operands.get(0), operands.get(1)),
                    compare(Comparison.SMALLER_EQUAL, operands.get(0), operands.get(2))));
            return negatedIf(within, ExpressionAccess.isNegated(node));
        }
        if (ExpressionAccess.isInList(node)) {
            ScalarFunction definition = ExpressionAccess.isNegated(node) ? InList.NOT_IN : InList.IN;
            return plans.asCondition(expressions.call(definition, node, List.of()));
        }
        if (node instanceof CompareLike like) {
            boolean negated = ExpressionAccess.isNegated(node);
            ScalarFunction definition = switch (ExpressionAccess.likeType(like)) {
                case LIKE -> new Like(false, negated);
                case ILIKE -> new Like(true, negated);
                case REGEXP -> negated ? RegularExpression.NOT_REGEXP : RegularExpression.REGEXP;
            };
            Value escape = ValueVarchar.get(translation.session.getDatabase().getSettings().defaultEscape);
            List<RexNode> defaultEscape =
                    operands.size() == 2 ? List.of(translation.constant(escape, TypeInfo.TYPE_VARCHAR)) : List.of();
            return plans.asCondition(expressions.call(definition, node, defaultEscape));
        }
        return null;
    }

    /** A comparison of two values, by one of {@link Comparison}'s constants. */
    RexNode compare(int compareType, Expression left, Expression right) {
        if (compareType != Comparison.NOT_EQUAL && compareType != Comparison.NOT_EQUAL_NULL_SAFE) {
            translation.indexLookups.checkComparison(left, right);
            translation.indexLookups.checkComparison(right, left);
        }
        boolean constant = expressions.isConstant(left) || expressions.isConstant(right);
        TypeInfo common = constant ? null : ComparisonTypes.common(left.getType(), right.getType());
        if (isCollection(left)
                || isCollection(right)
                || (!constant && ComparisonTypes.isIrregular(left.getType(), right.getType()))) {
            Expression comparison = new Comparison(compareType, left, right, false);
            return plans.asCondition(expressions.call(ScalarFunction.BY_HOST, comparison, List.of()));
        }
        return compare(
                compareType,
                common == null ? expressions.operand(left) : expressions.converted(left, common),
                common == null ? expressions.operand(right) : expressions.converted(right, common));
    }

    RexNode compare(int compareType, RexNode left, RexNode right) {
        SqlOperator operator = switch (compareType) {
            case Comparison.EQUAL -> SqlStdOperatorTable.EQUALS;
            case Comparison.NOT_EQUAL -> SqlStdOperatorTable.NOT_EQUALS;
            case Comparison.SMALLER -> SqlStdOperatorTable.LESS_THAN;
            case Comparison.SMALLER_EQUAL -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
            case Comparison.BIGGER -> SqlStdOperatorTable.GREATER_THAN;
            case Comparison.BIGGER_EQUAL -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            default -> SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
        };
        return negatedIf(plans.condition(operator, left, right), compareType == Comparison.NOT_EQUAL_NULL_SAFE);
    }

    RexNode negatedIf(RexNode condition, boolean negated) {
        return negated ? plans.not(condition) : condition;
    }

    /** Rows and arrays compare by rules of their own where they hold NULLs. */
    static boolean isCollection(Expression expression) {
        // A row that H2 has stripped of its NULLs for IS NULL has no type.
        if (expression instanceof ExpressionList) {
            return true;
        }
        int type = expression.getType().getValueType();
        return type == Value.ROW || type == Value.ARRAY;
    }
}
