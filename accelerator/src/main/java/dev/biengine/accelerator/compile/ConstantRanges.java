package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import java.util.Objects;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the longs for which a comparison with a constant holds. It searches with the host's own comparison, so any pair
 * of types gets exactly the host's answer.
 */
public final class ConstantRanges {

    private ConstantRanges() {}

    /** Null if those longs are not one range. The constant is not NULL. */
    public static Match.@Nullable Range of(SqlKind kind, Domain domain, Constant constant, Host host) {
        Object value = Objects.requireNonNull(constant.value());
        if (domain.codec() instanceof Codec.Coded coded
                && kind == SqlKind.EQUALS
                && Comparisons.sharesForms(domain, constant.domain())) {
            int code = coded.dictionary().find(value);
            return code == Dictionary.ABSENT ? Match.Range.EMPTY : new Match.Range(code, code);
        }
        if (!domain.isOrdered() || !host.splitsInOrder(domain.type(), value)) {
            return null;
        }
        if (kind != SqlKind.EQUALS) {
            return side(kind, domain, value, host);
        }
        Match.Range from = side(SqlKind.GREATER_THAN_OR_EQUAL, domain, value, host);
        return from.isEmpty()
                ? Match.Range.EMPTY
                : side(SqlKind.LESS_THAN_OR_EQUAL, domain.withBounds(from.low(), from.high()), value, host);
    }

    private static Match.Range side(SqlKind kind, Domain domain, Object constant, Host host) {
        return Match.Range.where(
                domain.min(),
                domain.max(),
                encoded -> Comparisons.holds(kind, host.compare(Values.decode(domain, encoded), constant)));
    }
}
