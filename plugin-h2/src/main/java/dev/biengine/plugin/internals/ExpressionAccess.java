package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.h2.command.query.Query;
import org.h2.engine.NullsDistinct;
import org.h2.expression.ArrayConstructorByQuery;
import org.h2.expression.Expression;
import org.h2.expression.FieldReference;
import org.h2.expression.IntervalOperation;
import org.h2.expression.SimpleCase;
import org.h2.expression.Subquery;
import org.h2.expression.condition.BetweenPredicate;
import org.h2.expression.condition.BooleanTest;
import org.h2.expression.condition.CompareLike;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.condition.ConditionInArray;
import org.h2.expression.condition.ConditionInConstantSet;
import org.h2.expression.condition.ConditionInQuery;
import org.h2.expression.condition.IsJsonPredicate;
import org.h2.expression.condition.SimplePredicate;
import org.h2.expression.condition.UniquePredicate;
import org.h2.expression.function.CardinalityExpression;
import org.h2.expression.function.CastSpecification;
import org.h2.expression.function.CoalesceFunction;
import org.h2.expression.function.DateTimeFunction;
import org.h2.expression.function.JavaFunction;
import org.h2.expression.function.JsonConstructorFunction;
import org.h2.expression.function.TrimFunction;
import org.h2.schema.Domain;
import org.h2.schema.FunctionAlias;
import org.h2.util.json.JSONItemType;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/** The non-public parts of H2's scalar expressions. */
public final class ExpressionAccess {
    private static final Class<?> IN_LIST = Members.type("org.h2.expression.condition.ConditionIn");
    /** Before 2.4, a list of constants is no kind of {@link #IN_LIST}. */
    private static final Class<?> IN_CONSTANTS = Release.isBefore("2.4.240") ? ConditionInConstantSet.class : IN_LIST;

    private static final Class<?> WITH_SUBQUERY = Members.type("org.h2.expression.condition.PredicateWithSubquery");

    private static final VarHandle COMPARE_TYPE = Members.field(Comparison.class, "compareType", int.class);
    private static final VarHandle AND_OR_TYPE = Members.field(ConditionAndOr.class, "andOrType", int.class);
    private static final VarHandle AND_OR_N_TYPE = Members.field(ConditionAndOrN.class, "andOrType", int.class);
    private static final VarHandle PREDICATE_NOT = Members.field(SimplePredicate.class, "not", boolean.class);
    private static final VarHandle TESTED_TRUTH = Members.field(BooleanTest.class, "right", Boolean.class);
    private static final VarHandle BETWEEN_NOT = Members.field(BetweenPredicate.class, "not", boolean.class);
    private static final VarHandle BETWEEN_SYMMETRIC =
            Members.field(BetweenPredicate.class, "symmetric", boolean.class);
    private static final VarHandle IN_NOT = Members.field(IN_LIST, "not", boolean.class);
    private static final VarHandle IN_CONSTANTS_NOT = Members.field(IN_CONSTANTS, "not", boolean.class);
    private static final VarHandle LIKE_NOT = Members.field(CompareLike.class, "not", boolean.class);
    private static final VarHandle LIKE_TYPE = Members.field(CompareLike.class, "likeType", CompareLike.LikeType.class);
    private static final VarHandle SUBQUERY = Members.field(WITH_SUBQUERY, "query", Query.class);
    private static final VarHandle ARRAY_QUERY = Members.field(ArrayConstructorByQuery.class, "query", Query.class);
    private static final VarHandle QUANTIFIED_LEFT = Members.field(ConditionInQuery.class, "left", Expression.class);
    private static final VarHandle QUANTIFIED_NOT = Members.field(ConditionInQuery.class, "not", boolean.class);
    private static final VarHandle QUANTIFIED_ALL = Members.field(ConditionInQuery.class, "all", boolean.class);
    private static final VarHandle QUANTIFIED_TYPE = Members.field(ConditionInQuery.class, "compareType", int.class);
    private static final VarHandle IN_ARRAY_ALL = Members.field(ConditionInArray.class, "all", boolean.class);
    private static final VarHandle IN_ARRAY_TYPE = Members.field(ConditionInArray.class, "compareType", int.class);
    private static final VarHandle NULLS_DISTINCT =
            Members.field(UniquePredicate.class, "nullsDistinct", NullsDistinct.class);
    private static final VarHandle FIRST_WHEN = Members.field(SimpleCase.class, "when", SimpleCase.SimpleWhen.class);
    private static final VarHandle ELSE_RESULT = Members.field(SimpleCase.class, "elseResult", Expression.class);
    private static final VarHandle WHEN_OPERANDS =
            Members.field(SimpleCase.SimpleWhen.class, "operands", Expression[].class);
    private static final VarHandle WHEN_RESULT = Members.field(SimpleCase.SimpleWhen.class, "result", Expression.class);
    private static final VarHandle NEXT_WHEN =
            Members.field(SimpleCase.SimpleWhen.class, "next", SimpleCase.SimpleWhen.class);
    private static final VarHandle DATE_TIME_FIELD = Members.field(DateTimeFunction.class, "field", int.class);
    private static final VarHandle INTERVAL_OPERATION =
            Members.field(IntervalOperation.class, "opType", IntervalOperation.IntervalOpType.class);
    private static final VarHandle FORCED_TYPE = Members.field(IntervalOperation.class, "forcedType", TypeInfo.class);
    private static final VarHandle TRIM_FLAGS = Members.field(TrimFunction.class, "flags", int.class);
    private static final VarHandle FIELD_NAME = Members.field(FieldReference.class, "fieldName", String.class);
    private static final VarHandle FIELD_INDEX = Members.field(FieldReference.class, "ordinal", int.class);
    private static final VarHandle MAXIMUM = Members.field(CardinalityExpression.class, "max", boolean.class);
    private static final VarHandle JSON_FLAGS = Members.field(JsonConstructorFunction.class, "flags", int.class);
    private static final VarHandle JSON_ARRAY = Members.field(JsonConstructorFunction.class, "array", boolean.class);
    private static final VarHandle IS_JSON_NOT = Members.field(IsJsonPredicate.class, "not", boolean.class);
    private static final VarHandle IS_JSON_UNIQUE =
            Members.field(IsJsonPredicate.class, "withUniqueKeys", boolean.class);
    private static final VarHandle IS_JSON_TYPE = Members.field(IsJsonPredicate.class, "itemType", JSONItemType.class);
    private static final VarHandle IGNORE_NULLS = Members.field(CoalesceFunction.class, "ignoreNulls", boolean.class);
    private static final VarHandle CAST_DOMAIN = Members.field(CastSpecification.class, "domain", Domain.class);
    private static final VarHandle FUNCTION_ALIAS =
            Members.field(JavaFunction.class, "functionAlias", FunctionAlias.class);

    /** A branch of a simple CASE, which is taken if any of its operands matches. */
    public record When(List<Expression> operands, Expression result) {}

    /** {@code left [NOT] IN (query)}, or a comparison with ANY or ALL of a query. */
    public record Quantified(Expression left, int compareType, boolean all, boolean not) {}

    private ExpressionAccess() {}

    /** One of {@link Comparison}'s constants. */
    public static int compareType(Comparison comparison) {
        return (int) COMPARE_TYPE.get(comparison);
    }

    /** For a {@link ConditionAndOr} or a {@link ConditionAndOrN}. */
    public static boolean isAnd(Expression logic) {
        int type = logic instanceof ConditionAndOr pair
                ? (int) AND_OR_TYPE.get(pair)
                : (int) AND_OR_N_TYPE.get((ConditionAndOrN) logic);
        return type == ConditionAndOr.AND;
    }

    public static boolean isInList(Expression expression) {
        return IN_LIST.isInstance(expression) || expression instanceof ConditionInConstantSet;
    }

    /** Whether IS, BETWEEN, LIKE or IN with a list has NOT. */
    public static boolean isNegated(Expression predicate) {
        if (predicate instanceof SimplePredicate test) {
            return (boolean) PREDICATE_NOT.get(test);
        }
        if (predicate instanceof IsJsonPredicate test) {
            return (boolean) IS_JSON_NOT.get(test);
        }
        if (predicate instanceof BetweenPredicate between) {
            return (boolean) BETWEEN_NOT.get(between);
        }
        if (predicate instanceof ConditionInConstantSet) {
            return (boolean) IN_CONSTANTS_NOT.get(predicate);
        }
        return predicate instanceof CompareLike like ? (boolean) LIKE_NOT.get(like) : (boolean) IN_NOT.get(predicate);
    }

    /** Null for IS UNKNOWN. */
    public static @Nullable Boolean testedTruth(BooleanTest test) {
        return (Boolean) TESTED_TRUTH.get(test);
    }

    public static boolean isSymmetric(BetweenPredicate between) {
        return (boolean) BETWEEN_SYMMETRIC.get(between);
    }

    public static CompareLike.LikeType likeType(CompareLike like) {
        return (CompareLike.LikeType) LIKE_TYPE.get(like);
    }

    /** The query that an expression holds directly, if any. */
    public static @Nullable Query subqueryOf(Expression expression) {
        if (expression instanceof Subquery scalar) {
            return scalar.getQuery();
        }
        if (expression instanceof ArrayConstructorByQuery array) {
            return (Query) ARRAY_QUERY.get(array);
        }
        return WITH_SUBQUERY.isInstance(expression) ? (Query) SUBQUERY.get(expression) : null;
    }

    public static Quantified quantified(ConditionInQuery condition) {
        return new Quantified(
                (Expression) QUANTIFIED_LEFT.get(condition),
                (int) QUANTIFIED_TYPE.get(condition),
                (boolean) QUANTIFIED_ALL.get(condition),
                (boolean) QUANTIFIED_NOT.get(condition));
    }

    public static boolean isEqualToAny(ConditionInArray condition) {
        return (int) IN_ARRAY_TYPE.get(condition) == Comparison.EQUAL && !(boolean) IN_ARRAY_ALL.get(condition);
    }

    public static IntervalOperation.IntervalOpType operationType(IntervalOperation operation) {
        return (IntervalOperation.IntervalOpType) INTERVAL_OPERATION.get(operation);
    }

    /** Whether the text names the type of a difference. */
    public static boolean hasForcedType(IntervalOperation operation) {
        return (TypeInfo) FORCED_TYPE.get(operation) != null;
    }

    public static int flags(TrimFunction function) {
        return (int) TRIM_FLAGS.get(function);
    }

    public static String name(FieldReference field) {
        return (String) FIELD_NAME.get(field);
    }

    /** Of a row's field, from zero. */
    public static int index(FieldReference field) {
        return (int) FIELD_INDEX.get(field);
    }

    public static boolean isMaximum(CardinalityExpression cardinality) {
        return (boolean) MAXIMUM.get(cardinality);
    }

    public static int flags(JsonConstructorFunction function) {
        return (int) JSON_FLAGS.get(function);
    }

    public static boolean isArray(JsonConstructorFunction function) {
        return (boolean) JSON_ARRAY.get(function);
    }

    public static boolean takesAnyJson(IsJsonPredicate test) {
        return !(boolean) IS_JSON_UNIQUE.get(test) && (JSONItemType) IS_JSON_TYPE.get(test) == JSONItemType.VALUE;
    }

    public static boolean ignoresNulls(CoalesceFunction function) {
        return (boolean) IGNORE_NULLS.get(function);
    }

    public static NullsDistinct nullsDistinct(UniquePredicate predicate) {
        return (NullsDistinct) NULLS_DISTINCT.get(predicate);
    }

    public static List<When> whens(SimpleCase expression) {
        List<When> whens = new ArrayList<>();
        for (SimpleCase.SimpleWhen when = (SimpleCase.SimpleWhen) FIRST_WHEN.get(expression);
                when != null;
                when = (SimpleCase.SimpleWhen) NEXT_WHEN.get(when)) {
            whens.add(new When(List.of((Expression[]) WHEN_OPERANDS.get(when)), (Expression) WHEN_RESULT.get(when)));
        }
        return whens;
    }

    public static @Nullable Expression elseResult(SimpleCase expression) {
        return (Expression) ELSE_RESULT.get(expression);
    }

    /** One of {@link DateTimeFunction}'s field constants. */
    public static int field(DateTimeFunction function) {
        return (int) DATE_TIME_FIELD.get(function);
    }

    /** Null for a cast to one of H2's own types. */
    public static @Nullable Domain domain(CastSpecification cast) {
        return (Domain) CAST_DOMAIN.get(cast);
    }

    /** Whether the function is declared so, whatever its arguments are. */
    public static boolean isDeterministic(JavaFunction call) {
        return ((FunctionAlias) FUNCTION_ALIAS.get(call)).isDeterministic();
    }
}
