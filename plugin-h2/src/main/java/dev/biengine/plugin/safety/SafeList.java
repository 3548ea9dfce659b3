package dev.biengine.plugin.safety;

import dev.biengine.plugin.internals.ExpressionAccess;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.Set;
import org.h2.expression.Expression;
import org.h2.expression.function.CastSpecification;
import org.h2.expression.function.JavaFunction;
import org.h2.mode.ModeFunction;
import org.h2.mvstore.db.MVTable;
import org.h2.table.DualTable;
import org.h2.table.FunctionTable;
import org.h2.table.QueryExpressionTable;
import org.h2.table.RangeTable;
import org.h2.table.Table;
import org.h2.table.TableValueConstructorTable;

/**
 * The list of what is safe, node by node. Whatever it lacks, such as a function that a later H2 adds, is left to H2.
 * H2's own flags will not do: they pass the checks of a domain, and take a user's word for a function.
 *
 * <p>Classes go by their names, as some are not public, or not in every release.
 */
final class SafeList {
    /**
     * H2's own code, which changes nothing, and reads only its operands, the clock of the statement, and those settings
     * that are part of the key of whatever is kept.
     */
    private static final Set<String> PURE = words("""
            ValueExpression TypedValueExpression ExpressionColumn DomainValueExpression Alias ExpressionList
            ArrayElementReference FieldReference Format SearchedCase SimpleCase Subquery ArrayConstructorByQuery
            UnaryOperation BinaryOperation ConcatenationOperation IntervalOperation TimeZoneOperation
            CompatibilityDatePlusTimeOperation

            Comparison BetweenPredicate BooleanTest CompareLike NullPredicate TypePredicate IsJsonPredicate
            ConditionAndOr ConditionAndOrN ConditionNot ConditionLocalAndGlobal ExistsPredicate UniquePredicate
            ConditionIn ConditionInList ConditionInConstantSet ConditionInArray ConditionInQuery

            Aggregate WindowFunction

            ArrayFunction BitFunction CardinalityExpression CastSpecification CoalesceFunction CompressFunction
            ConcatFunction CryptFunction DateTimeFormatFunction DateTimeFunction DayMonthNameFunction GCDFunction
            HashFunction JsonConstructorFunction LengthFunction MathFunction MathFunction1 MathFunction2 NullIfFunction
            RegexpFunction SignalFunction SoundexFunction StringFunction StringFunction1 StringFunction2
            SubstringFunction ToCharFunction TrimFunction TruncateValueFunction XMLFunction

            CurrentDateTimeValueFunction CompatibilityDateTimeValueFunction""");

    /** The same among the functions of compatibility modes, by their names in SQL. */
    private static final Set<String> PURE_IN_MODES = words("""
            ADD_MONTHS ARRAY_TO_STRING CHARINDEX DATE FORMAT_TYPE FROM_UNIXTIME LEN PG_ENCODING_TO_CHAR
            TO_DATE TO_TIMESTAMP TO_TIMESTAMP_TZ""");

    /** These become part of the key. They are the session's secrets, which another user's view must not probe. */
    private static final Set<String> SESSION_VALUES = words("Parameter Variable CurrentGeneralValueSpecification");

    /** Users' code, which can read anything, but is called for the same rows as in H2. */
    private static final Set<String> USER_AGGREGATES = words("JavaAggregate");

    private static final ClassValue<Safety> BY_CLASS = new ClassValue<>() {
        @Override
        protected Safety computeValue(Class<?> type) {
            String name = type.getName().startsWith("org.h2.") ? type.getSimpleName() : "";
            if (PURE.contains(name)) {
                return Safety.UNASKED;
            }
            if (SESSION_VALUES.contains(name)) {
                return Safety.REUSE;
            }
            return USER_AGGREGATES.contains(name) ? Safety.RUN : Safety.NONE;
        }
    };

    private SafeList() {}

    /** Apart from its operands, its subquery and the checks of its domain. */
    static Safety of(Expression node) {
        if (node instanceof JavaFunction function) {
            return ExpressionAccess.isDeterministic(function) ? Safety.RUN : Safety.NONE;
        }
        if (node instanceof CastSpecification cast && ExpressionAccess.domain(cast) != null) {
            // Even without checks: it can be given some, or its name can pass to another domain.
            return Safety.RUN;
        }
        if (node instanceof ModeFunction function) {
            return PURE_IN_MODES.contains(function.getName()) ? Safety.UNASKED : Safety.NONE;
        }
        return BY_CLASS.get(node.getClass());
    }

    /** Apart from its query or its arguments. */
    static Safety of(Table table) {
        boolean listed = table instanceof MVTable
                || table instanceof QueryExpressionTable
                || table instanceof DualTable
                || table instanceof RangeTable
                || table instanceof TableValueConstructorTable
                || (table instanceof FunctionTable function && QueryAccess.arrayArguments(function) != null);
        return listed && !table.hasSelectTrigger() ? Safety.UNASKED : Safety.NONE;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
