package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.key.KeySet;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The kernel for IN with a list of constants. */
final class InLists {
    private InLists() {}

    /** Null unless the items are constants that the host compares without converting anything inexactly. */
    static @Nullable Expression compile(List<Expression> operands, Site site) {
        Expression tested = MixedScales.numberOf(operands.get(0));
        if (tested.domain().isBoxed()) {
            return ofTexts(tested, operands.subList(1, operands.size()), site);
        }
        // A list of nothing but strings is converted to the tested type, as each string alone would be.
        boolean timesAsText = tested.domain().type().kind().isDateOrTimestamp()
                && operands.stream()
                        .skip(1)
                        .allMatch(item -> item.domain().type().isPlainText());
        LongStream.Builder members = LongStream.builder();
        boolean hasNull = false;
        for (Expression item : operands.subList(1, operands.size())) {
            if (!(item instanceof Constant constant)) {
                return null;
            }
            if (constant.isNull()) {
                hasNull = true;
                continue;
            }
            Match.Range equal = timesAsText
                            || areAlike(tested.domain().type(), item.domain().type())
                    ? ConstantRanges.of(SqlKind.EQUALS, tested.domain(), constant, site.host())
                    : null;
            if (equal == null) {
                return null;
            }
            if (equal.low() <= equal.high()) {
                // Below zero and below NaN lie longs that decode to them, but that no float has.
                members.add(equal.high());
            }
        }
        Expression found = KeySet.test(tested, Column.ofNumbers(members.build().toArray()), site.pipeline());
        return hasNull ? Choice.orNull(found, found) : found;
    }

    private static @Nullable Expression ofTexts(Expression tested, List<Expression> items, Site site) {
        ValueType type = tested.domain().type();
        Set<String> members = new HashSet<>();
        for (Expression item : items) {
            Object value = item instanceof Constant constant ? constant.value() : null;
            if (value == null || !type.isPlainText() || !item.domain().type().isPlainText()) {
                return null;
            }
            members.add(type.toText(value));
        }
        return Texts.test(tested, members::contains, site);
    }

    private static boolean areAlike(ValueType tested, ValueType item) {
        Kind kind = tested.kind();
        return (kind.isExactNumber() && item.kind().isExactNumber())
                || (kind.isDateOrTimestamp() && item.kind().isDateOrTimestamp())
                || (tested.isPlainText() && item.isPlainText());
    }
}
