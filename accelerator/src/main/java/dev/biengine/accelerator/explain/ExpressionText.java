package dev.biengine.accelerator.explain;

import com.google.common.base.Ascii;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.accelerator.plan.SubqueryOperator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Writes the expressions over some named fields much as SQL does, and notes the subqueries that it meets. */
record ExpressionText(PlanNames names, List<String> fields, List<Subplan> subqueries) {
    /** Names are made of the names below them, and would otherwise double with each level. */
    private static final int MAX_LENGTH = 200;

    private static final Pattern OPERAND = Pattern.compile("\\$(\\d{1,9})");

    static String shortened(String text) {
        return Ascii.truncate(text, MAX_LENGTH, "...");
    }

    String of(RexNode node) {
        if (node instanceof RexInputRef field) {
            return fields.get(field.getIndex());
        } else if (node instanceof RexDynamicParam constant) {
            return shortened(names.constant(constant.getIndex()));
        }
        return node instanceof RexCall call
                ? shortened(ofCall(call))
                : node.toString().toUpperCase(Locale.ROOT);
    }

    String ofFields(List<Integer> numbers) {
        return numbers.stream().map(fields::get).collect(Collectors.joining(", "));
    }

    String ofKeys(List<SortKey> keys) {
        return keys.stream()
                .map(key -> fields.get(key.column()) + (key.descending() ? " DESC" : ""))
                .collect(Collectors.joining(", "));
    }

    String ofAggregate(AggregateFunction function, List<Integer> arguments) {
        return shortened(names.aggregate(function) + (function.distinct() ? "(DISTINCT " : "(")
                + (arguments.isEmpty() ? "*" : ofFields(arguments)) + ")");
    }

    private String ofCall(RexCall call) {
        List<String> operands = call.getOperands().stream()
                .map(operand -> enclosed(operand, call))
                .toList();
        String name = call.getOperator().getName();
        if (call.getOperator() instanceof ScalarOperator function) {
            return ofFunction(function, operands);
        } else if (call.getOperator() instanceof SubqueryOperator subquery) {
            subqueries.add(subquery.plan());
            String rows = "(subquery " + (subquery.plan().number() + 1) + ")";
            return switch (subquery.use()) {
                case SCALAR -> rows;
                case EXISTS -> "EXISTS " + rows;
                case IN -> String.join(", ", operands.subList(0, subquery.testedCount())) + " IN " + rows;
            };
        } else if (operands.size() > 1) {
            return String.join(" " + name + " ", operands);
        }
        return call.isA(SqlKind.NOT) ? "NOT " + operands.get(0) : operands.get(0) + " " + name;
    }

    /** A signature is SQL with numbered operands or else a name, and then a colon and the type. */
    private static String ofFunction(ScalarOperator function, List<String> operands) {
        if (isConversion(function)) {
            return operands.get(0);
        }
        String form = function.getName().replaceFirst(":[^:]*$", "").replaceFirst("(?s)^\\((.*)\\)$", "$1");
        Matcher places = OPERAND.matcher(form);
        if (!places.find()) {
            return form + "(" + String.join(", ", operands) + ")";
        }
        return places.replaceAll(place -> {
            int number = Integer.parseInt(place.group(1));
            return Matcher.quoteReplacement(number < operands.size() ? operands.get(number) : place.group());
        });
    }

    private String enclosed(RexNode operand, RexCall outer) {
        boolean looser = operand.isA(SqlKind.OR)
                || (operand.isA(SqlKind.AND) && !outer.isA(SqlKind.OR))
                || (isInfix(operand) && isInfix(outer) && !converts(outer));
        return looser ? "(" + of(operand) + ")" : of(operand);
    }

    /** The host encloses the signatures of its operators. */
    private static boolean isInfix(RexNode node) {
        return node instanceof RexCall call
                && (converts(call)
                        ? isInfix(call.getOperands().get(0))
                        : call.getOperator().getName().startsWith("("));
    }

    private static boolean converts(RexCall call) {
        return call.getOperator() instanceof ScalarOperator function && isConversion(function);
    }

    private static boolean isConversion(ScalarOperator function) {
        return function.getName().startsWith("CONVERT:");
    }
}
