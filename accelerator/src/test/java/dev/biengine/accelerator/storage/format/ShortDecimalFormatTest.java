package dev.biengine.accelerator.storage.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.PlainType;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The host sums the printed forms of doubles, so a scaled one must be exactly what this JDK prints. */
class ShortDecimalFormatTest {
    private static final ValueType DOUBLE = new PlainType(Kind.DOUBLE, false);

    @Test
    void everyShortDecimalIsItsPrintedForm() {
        Random random = new Random(1);
        for (int i = 0; i < Integer.getInteger("doubles", 300_000); i++) {
            int scale = random.nextInt(PowersOfTen.MAX_EXPONENT + 1);
            long units = random.nextLong() % PowersOfTen.of(1 + random.nextInt(15));
            assertThat(isScaledAsPrinted(BigDecimal.valueOf(units, scale).doubleValue(), scale))
                    .isTrue();
        }
    }

    @Test
    void powersOfTwoAndTheirNeighboursAreScaledOnlyAsPrinted() {
        int scaled = 0;
        for (int exponent = -70; exponent < 70; exponent++) {
            double power = Math.scalb(1.0, exponent);
            for (double value : new double[] {power, Math.nextUp(power), Math.nextDown(power)}) {
                for (int scale = 0; scale <= PowersOfTen.MAX_EXPONENT; scale++) {
                    scaled += isScaledAsPrinted(value, scale) ? 1 : 0;
                }
            }
        }
        assertThat(scaled).isPositive();
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, 1e15, 2e23, 1e-19, 0.1 + 0.2, 1.0 / 3})
    void otherDoublesAreRefused(double value) {
        assertThat(IntStream.rangeClosed(0, PowersOfTen.MAX_EXPONENT))
                .noneMatch(scale -> isScaledAsPrinted(value, scale));
    }

    private static boolean isScaledAsPrinted(double value, int scale) {
        long[] units = new long[1];
        boolean scaled = new ShortDecimalFormat(DOUBLE, scale).encode(new Object[] {value}, 1, units, 0);
        if (scaled) {
            assertThat(units[0]).isEqualTo(DOUBLE.toScaled(value, scale));
        }
        return scaled;
    }
}
