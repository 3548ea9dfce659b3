package dev.biengine.accelerator.function.logic;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.compile.Comparisons;
import dev.biengine.accelerator.compile.ConstantRanges;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Parsing;
import dev.biengine.accelerator.key.KeySet;
import dev.biengine.accelerator.key.Recoding;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.calcite.sql.SqlKind;

/** The tested value, and then the list. It has a kernel if the host converts the items exactly, if at all. */
public enum InList implements ScalarFunction {
    IN,
    NOT_IN;

    @Override
    public Expression compile(Call call) {
        Expression tested = Tags.numberOf(call.operand(0));
        List<Expression> items = call.operands().subList(1, call.size());
        if (!items.stream().allMatch(Constant.class::isInstance)) {
            Call.require(items.stream().allMatch(item -> areAlike(tested.domain(), item.domain())));
            Expression any = Logic.or(items.stream()
                    .map(item -> Comparisons.compile(SqlKind.EQUALS, tested, item, call.site()))
                    .toList());
            return this == IN ? any : Logic.not(any);
        }
        // A list of nothing but strings is converted to the tested type, as each string alone would be.
        boolean allText = items.stream().allMatch(item -> item.domain().type().isPlainText());
        List<Constant> present = items.stream()
                .filter(item -> !Constant.isNull(item))
                .map(item -> (Constant) (allText ? Parsing.comparableTo(tested.domain(), item) : item))
                .toList();
        Expression found = tested.domain().isTransient()
                ? amongBytes(tested, present, call)
                : amongLongs(tested, present, allText, call);
        Expression in = present.size() < items.size() ? Choice.orNull(found, found) : found;
        return this == IN ? in : Logic.not(in);
    }

    private static Expression amongLongs(Expression tested, List<Constant> items, boolean allText, Call call) {
        LongStream.Builder members = LongStream.builder();
        Kind kind = tested.domain().type().kind();
        boolean timesAsText = allText && (kind.isDateOrTimestamp() || kind == Kind.ZONED_TIMESTAMP);
        for (Constant item : items) {
            Call.require(timesAsText || areAlike(tested.domain(), item.domain()));
            Match.Range equal = ConstantRanges.of(
                    SqlKind.EQUALS, tested.domain(), item, call.site().host());
            Call.require(equal != null);
            if (!requireNonNull(equal).isEmpty()) {
                // Below zero and below NaN lie longs that decode to them, but that no float has.
                members.add(equal.high());
            }
        }
        return KeySet.test(
                tested, Column.ofNumbers(members.build().toArray()), call.site().pipeline());
    }

    private static Expression amongBytes(Expression tested, List<Constant> items, Call call) {
        Domain domain = tested.domain();
        Call.require(
                domain.hasOrderedBytes() && items.stream().allMatch(item -> domain.sharesBytesWith(item.domain())));
        Arena arena = new Arena(call.resources().memory()::reserve);
        long[] spans = items.stream()
                .mapToLong(item -> arena.add(domain.layout().toBytes(requireNonNull(item.value()))))
                .toArray();
        ByteDictionary members = ByteDictionary.of(
                domain.type(), domain.layout(), call.resources().memory());
        members.findOrAdd(arena, spans, null, spans.length, new long[spans.length]);
        return MatchTest.range(Recoding.into(members, tested, call.site().pipeline()), 0, Long.MAX_VALUE);
    }

    private static boolean areAlike(Domain tested, Domain item) {
        Kind kind = tested.type().kind();
        Kind other = item.type().kind();
        return (kind.isExactNumber() && other.isExactNumber())
                || (kind.isDateOrTimestamp() && other.isDateOrTimestamp())
                || (kind == Kind.ZONED_TIMESTAMP && other == kind)
                || tested.sharesBytesWith(item);
    }
}
