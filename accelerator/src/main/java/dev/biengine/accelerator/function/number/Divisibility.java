package dev.biengine.accelerator.function.number;

import com.google.common.math.LongMath;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;

/** Functions of two whole numbers. */
public enum Divisibility implements ScalarFunction {
    GCD,
    LCM;

    @Override
    public Expression compile(Call call) {
        Call.require(call.size() == 2 && call.type().kind().isExactNumber());
        long bound = 1;
        for (Expression operand : call.operands()) {
            Domain domain = operand.domain();
            Call.require(domain.type().kind() == Kind.INTEGER && domain.isScaled());
            long size = Math.max(1, Math.max(Math.absExact(domain.min()), Math.absExact(domain.max())));
            bound = this == GCD ? Math.max(bound, size) : Math.multiplyExact(bound, size);
        }
        return call.forEachRow(call.between(0, bound), call.operands(), (row, first) -> {
            long divisor = LongMath.gcd(Math.abs(first), Math.abs(row.get(1)));
            return this == GCD || divisor == 0 ? divisor : Math.abs(first / divisor * row.get(1));
        });
    }
}
