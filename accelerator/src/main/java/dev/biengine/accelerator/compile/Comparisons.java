package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.estimate.Decisions;
import dev.biengine.accelerator.estimate.Estimates;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Comparison;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Parsing;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.key.Recoding;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Kernels for the comparison operators. */
public final class Comparisons {
    private Comparisons() {}

    public static Expression compile(SqlKind kind, Expression left, Expression right, Site site) {
        if (kind == SqlKind.IS_NOT_DISTINCT_FROM) {
            Expression equal = TruthTest.of(compile(SqlKind.EQUALS, left, right, site));
            return Choice.of(NullTest.isNull(left), NullTest.isNull(right), equal);
        }
        if (Constant.isNull(left) || Constant.isNull(right)) {
            return Constant.nullLike(Domain.ofBooleans(true));
        }
        if (kind == SqlKind.NOT_EQUALS) {
            return Logic.not(compile(SqlKind.EQUALS, left, right, site));
        }
        if (left instanceof Constant && !(right instanceof Constant)) {
            return compile(kind.reverse(), right, left, site);
        }
        Expression kernel = Estimates.restsOnHost(left) || Estimates.restsOnHost(right)
                ? byEstimates(kind, left, right, site)
                : null;
        Expression other = Parsing.comparableTo(left.domain(), right);
        if (kernel == null) {
            kernel = other instanceof Constant constant
                    ? withConstant(kind, left, constant, site)
                    : between(kind, left, other, site);
        }
        if (kernel == null) {
            kernel = byBytes(kind, left, other, site);
        }
        if (kernel != null) {
            return kernel;
        }
        Expression general = site.call(BuiltInType.BOOLEAN, byHost(kind, site.host()), List.of(left, right));
        return general instanceof HostCall forEachRow ? Decisions.compare(kind, forEachRow, site.pipeline()) : general;
    }

    /** Whether a comparison holds for operands of which the host says {@code order}. */
    public static boolean holds(SqlKind kind, int order) {
        return switch (kind) {
            case EQUALS -> order == 0;
            case LESS_THAN -> order < 0;
            case LESS_THAN_OR_EQUAL -> order <= 0;
            case GREATER_THAN -> order > 0;
            case GREATER_THAN_OR_EQUAL -> order >= 0;
            default -> throw new IllegalArgumentException("Not a comparison: " + kind);
        };
    }

    private static @Nullable Expression byEstimates(SqlKind kind, Expression left, Expression right, Site site) {
        HostCall exact = site.callForEachRow(
                BuiltInType.BOOLEAN, ScalarFunction.BY_HOST, byHost(kind, site.host()), List.of(left, right));
        Expression decided = Decisions.compare(kind, exact, site.pipeline());
        return decided.equals(exact) ? null : decided;
    }

    private static @Nullable Expression byBytes(SqlKind kind, Expression left, Expression right, Site site) {
        Aligned sides = Aligned.byBytes(left, right, site.pipeline().resources());
        if (sides == null) {
            return null;
        }
        long[] truths = IntStream.of(-1, 0, 1)
                .mapToLong(order -> holds(kind, order) ? 1 : 0)
                .toArray();
        return site.forEachRow(
                Domain.ofBooleans(true),
                List.of(ByteValues.of(sides.left()), ByteValues.of(sides.right())),
                (row, first) -> truths[1 + Integer.signum(row.arena().compare(first, row.get(1)))]);
    }

    private static @Nullable Expression withConstant(SqlKind kind, Expression operand, Constant constant, Site site) {
        Expression number = Tags.numberOf(operand);
        Match.Range range = ConstantRanges.of(kind, number.domain(), constant, site.host());
        return range == null ? null : MatchTest.range(number, range.low(), range.high());
    }

    private static @Nullable Expression between(SqlKind kind, Expression left, Expression right, Site site) {
        Aligned aligned = Aligned.byOrder(left, right);
        if (aligned == null && kind == SqlKind.EQUALS) {
            aligned = byCode(left, right, site);
        }
        if (aligned == null) {
            return null;
        }
        return switch (kind) {
            case LESS_THAN -> Comparison.less(aligned.left(), aligned.right());
            case GREATER_THAN -> Comparison.less(aligned.right(), aligned.left());
            case LESS_THAN_OR_EQUAL -> Logic.not(Comparison.less(aligned.right(), aligned.left()));
            case GREATER_THAN_OR_EQUAL -> Logic.not(Comparison.less(aligned.left(), aligned.right()));
            default -> Comparison.equal(aligned.left(), aligned.right());
        };
    }

    /** Expresses the narrower operand in the other's codes. */
    private static @Nullable Aligned byCode(Expression left, Expression right, Site site) {
        if (left.domain().width() < right.domain().width()) {
            return byCode(right, left, site);
        }
        if (!(left.domain().codec() instanceof Codec.Coded coded) || !sharesForms(left.domain(), right.domain())) {
            return null;
        }
        if (coded.equals(right.domain().codec())) {
            return new Aligned(left, right);
        }
        if (left.domain().sharesBytesWith(right.domain())) {
            return coded.dictionary() instanceof ByteDictionary dictionary
                            && right.domain().codec() instanceof Codec.Coded
                            && !dictionary.seldomRepeats()
                    ? new Aligned(left, Recoding.into(dictionary, right, site.pipeline()))
                    : null;
        }
        HostFunction code = arguments ->
                arguments[0] == null ? null : (Object) (long) coded.dictionary().find(arguments[0]);
        return new Aligned(left, site.call(BuiltInType.BIGINT, code, List.of(right)));
    }

    /** Whether a value of one is equal to a value of the other only if a dictionary takes them for the same. */
    public static boolean sharesForms(Domain left, Domain right) {
        return left.sharesBytesWith(right)
                || (left.type().equals(right.type()) && left.type().hasOneFormPerValue());
    }

    private static HostFunction byHost(SqlKind kind, Host host) {
        return arguments -> {
            Object left = arguments[0];
            Object right = arguments[1];
            return left == null || right == null ? null : (Object) (holds(kind, host.compare(left, right)) ? 1L : 0L);
        };
    }
}
