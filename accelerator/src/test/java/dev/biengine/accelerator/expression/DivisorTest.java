package dev.biengine.accelerator.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisorTest {
    private final Random random = new Random(1);

    @Test
    void agreesWithDivisionAroundMultiplesOfEverySize() {
        for (int round = 0; round < 20_000; round++) {
            long divisor = Math.max(1, anyDividend());
            long multiple = anyDividend() / divisor * divisor;
            Divisor fast = Divisor.of(divisor);
            for (long dividend : new long[] {0, multiple, Math.max(0, multiple - 1), Divisor.DIVIDEND_LIMIT - 1}) {
                assertThat(fast.divide(dividend)).isEqualTo(dividend / divisor);
            }
        }
    }

    private long anyDividend() {
        long size = Divisor.DIVIDEND_LIMIT >> random.nextInt(62);
        return random.nextInt(4) == 0 ? size / 2 : random.nextLong(size);
    }
}
