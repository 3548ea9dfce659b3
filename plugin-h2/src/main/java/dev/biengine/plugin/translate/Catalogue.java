package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.logic.Extreme;
import dev.biengine.accelerator.function.nested.JsonConstructor;
import dev.biengine.accelerator.function.nested.JsonFunction;
import dev.biengine.accelerator.function.nested.JsonMember;
import dev.biengine.accelerator.function.nested.ListBuilding;
import dev.biengine.accelerator.function.nested.ListFunction;
import dev.biengine.accelerator.function.number.BitFunction;
import dev.biengine.accelerator.function.number.Divisibility;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.function.number.RealFunction;
import dev.biengine.accelerator.function.text.BinaryFunction;
import dev.biengine.accelerator.function.text.LetterCase;
import dev.biengine.accelerator.function.text.RegularExpression;
import dev.biengine.accelerator.function.text.TextBuilding;
import dev.biengine.accelerator.function.text.TextPiece;
import dev.biengine.accelerator.function.text.Trim;
import dev.biengine.accelerator.function.time.CalendarFunction;
import dev.biengine.accelerator.function.time.DateAdd;
import dev.biengine.accelerator.function.time.Extract;
import dev.biengine.accelerator.function.time.Intervals;
import dev.biengine.accelerator.function.time.Periods;
import dev.biengine.accelerator.function.time.TimeField;
import dev.biengine.accelerator.function.time.TimeFormat;
import dev.biengine.accelerator.function.time.Zones;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.h2.engine.Mode;
import org.h2.engine.SessionLocal;
import org.h2.expression.ArrayElementReference;
import org.h2.expression.BinaryOperation;
import org.h2.expression.ConcatenationOperation;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionList;
import org.h2.expression.FieldReference;
import org.h2.expression.Format;
import org.h2.expression.IntervalOperation;
import org.h2.expression.TimeZoneOperation;
import org.h2.expression.UnaryOperation;
import org.h2.expression.ValueExpression;
import org.h2.expression.condition.ConditionInArray;
import org.h2.expression.condition.IsJsonPredicate;
import org.h2.expression.function.CardinalityExpression;
import org.h2.expression.function.DateTimeFunction;
import org.h2.expression.function.JavaFunction;
import org.h2.expression.function.JsonConstructorFunction;
import org.h2.expression.function.NamedExpression;
import org.h2.expression.function.TrimFunction;
import org.h2.util.DateTimeUtils;
import org.h2.util.json.JsonConstructorUtils;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueDate;

/** Says which of the accelerator's definitions a node of H2's stands for. */
final class Catalogue {
    /** The definitions that have the name of their function in H2. */
    private static final Map<String, ScalarFunction> BY_NAME = byName();

    private Catalogue() {}

    static ScalarFunction of(Expression node, SessionLocal session) {
        Mode mode = session.getMode();
        if (node instanceof BinaryOperation binary) {
            return switch (binary.getOperationType()) {
                case PLUS -> NumberFunction.ADD;
                case MINUS -> NumberFunction.SUBTRACT;
                case MULTIPLY -> NumberFunction.MULTIPLY;
                case DIVIDE -> NumberFunction.DIVIDE;
            };
        } else if (node instanceof UnaryOperation) {
            return NumberFunction.NEGATE;
        } else if (node instanceof ConcatenationOperation) {
            return node.getType().getValueType() == Value.ARRAY ? ListBuilding.CONCATENATE : TextBuilding.CONCATENATE;
        } else if (node instanceof ExpressionList list) {
            return list.isArray() ? ListBuilding.ARRAY : ScalarFunction.BY_HOST;
        } else if (node instanceof JsonConstructorFunction json) {
            int flags = ExpressionAccess.flags(json);
            return (flags & JsonConstructorUtils.JSON_WITH_UNIQUE_KEYS) != 0
                    ? ScalarFunction.BY_HOST
                    : new JsonConstructor(
                            ExpressionAccess.isArray(json), (flags & JsonConstructorUtils.JSON_ABSENT_ON_NULL) != 0);
        } else if (node instanceof IsJsonPredicate test) {
            return !ExpressionAccess.takesAnyJson(test)
                    ? ScalarFunction.BY_HOST
                    : ExpressionAccess.isNegated(test) ? JsonFunction.IS_NOT_JSON : JsonFunction.IS_JSON;
        } else if (node instanceof TimeZoneOperation) {
            return Zones.AT_TIME_ZONE;
        } else if (node instanceof IntervalOperation operation) {
            return ExpressionAccess.hasForcedType(operation)
                    ? ScalarFunction.BY_HOST
                    : named(ExpressionAccess.operationType(operation).name());
        } else if (node instanceof DateTimeFunction function) {
            return ofTime(function, session);
        } else if (node instanceof TrimFunction trim) {
            int flags = ExpressionAccess.flags(trim);
            return new Trim(
                    (flags & TrimFunction.LEADING) != 0,
                    (flags & TrimFunction.TRAILING) != 0,
                    (flags & TrimFunction.MULTI_CHARACTER) != 0);
        } else if (node instanceof FieldReference field) {
            return isJson(node)
                    ? new JsonMember(ExpressionAccess.name(field))
                    : ListFunction.field(ExpressionAccess.index(field));
        } else if (node instanceof ArrayElementReference) {
            return isJson(node) ? JsonFunction.ELEMENT : ListFunction.ELEMENT;
        } else if (node instanceof CardinalityExpression cardinality) {
            return ExpressionAccess.isMaximum(cardinality)
                    ? ScalarFunction.BY_HOST
                    : isJson(node) ? JsonFunction.CARDINALITY : ListFunction.CARDINALITY;
        } else if (node instanceof ConditionInArray test) {
            return ExpressionAccess.isEqualToAny(test) && !test.isWhenConditionOperand()
                    ? ListFunction.EQUALS_ANY
                    : ScalarFunction.BY_HOST;
        } else if (node instanceof Format) {
            return JsonFunction.FORMAT;
        }
        // A user's function may have any name.
        boolean builtIn = node.getClass().getPackage().equals(DateTimeFunction.class.getPackage())
                && !(node instanceof JavaFunction);
        return builtIn && node instanceof NamedExpression function && !differs(function.getName(), mode)
                ? named(function.getName())
                : ScalarFunction.BY_HOST;
    }

    /** Whether kernels can give this type. Their texts are VARCHAR, and may be empty. */
    static boolean suitsKernels(TypeInfo result, Mode mode) {
        int type = result.getValueType();
        return type != Value.CHAR
                && type != Value.VARCHAR_IGNORECASE
                && type != Value.BINARY
                && type != Value.NULL
                && !(type == Value.VARCHAR && mode.treatEmptyStringsAsNull);
    }

    private static boolean isJson(Expression reference) {
        return reference.getSubexpression(0).getType().getValueType() == Value.JSON;
    }

    /** Whether a mode has rules of its own for a function. */
    private static boolean differs(String name, Mode mode) {
        return switch (name) {
            case "LOG" -> mode.swapLogFunctionParameters;
            case "TRANSLATE" -> mode.getEnum() == Mode.ModeEnum.DB2;
            case "REGEXP_REPLACE" ->
                mode.regexpReplaceBackslashReferences || mode.getEnum() == Mode.ModeEnum.PostgreSQL;
            default -> false;
        };
    }

    private static ScalarFunction named(String name) {
        return BY_NAME.getOrDefault(name, ScalarFunction.BY_HOST);
    }

    private static ScalarFunction ofTime(DateTimeFunction function, SessionLocal session) {
        if (function.getName().equals("LAST_DAY")) {
            return CalendarFunction.LAST_DAY;
        }
        TimeField field = TimeField.valueOf(DateTimeFunction.getFieldName(ExpressionAccess.field(function)));
        return switch (function.getName()) {
            case "EXTRACT" -> new Extract(field);
            case "DATEADD" -> new DateAdd(field);
            case "DATE_TRUNC" -> new Periods(field, daysIntoWeek(session)).truncation();
            case "DATEDIFF" -> new Periods(field, daysIntoWeek(session)).difference();
            default -> ScalarFunction.BY_HOST;
        };
    }

    private static int daysIntoWeek(SessionLocal session) {
        Expression epoch = ValueExpression.get(ValueDate.fromDateValue(DateTimeUtils.EPOCH_DATE_VALUE));
        return new DateTimeFunction(DateTimeFunction.EXTRACT, DateTimeFunction.DAY_OF_WEEK, epoch, null)
                        .getValue(session)
                        .getInt()
                - 1;
    }

    private static Map<String, ScalarFunction> byName() {
        Map<String, ScalarFunction> all = new HashMap<>();
        Stream.<ScalarFunction[]>of(
                        RealFunction.values(),
                        BitFunction.values(),
                        Extreme.values(),
                        Intervals.values(),
                        TimeFormat.values(),
                        TextPiece.values(),
                        TextBuilding.values(),
                        LetterCase.values(),
                        RegularExpression.values(),
                        BinaryFunction.values(),
                        Divisibility.values())
                .flatMap(Arrays::stream)
                .forEach(definition -> all.put(definition.toString(), definition));
        all.put("ABS", NumberFunction.ABSOLUTE);
        all.put("MOD", NumberFunction.REMAINDER);
        all.put("SIGN", NumberFunction.SIGN);
        all.put("ROUND", NumberFunction.ROUND);
        all.put("FLOOR", NumberFunction.FLOOR);
        all.put("CEIL", NumberFunction.CEILING);
        all.put("TRUNC", NumberFunction.TRUNCATE);
        all.put("DAYNAME", CalendarFunction.OF_THE_DAY);
        all.put("MONTHNAME", CalendarFunction.OF_THE_DAY);
        all.put("ARRAY_SLICE", ListBuilding.ARRAY_SLICE);
        all.put("TRIM_ARRAY", ListBuilding.TRIM_ARRAY);
        all.put("ARRAY_CONTAINS", ListFunction.CONTAINS);
        return Map.copyOf(all);
    }
}
