package dev.biengine.shell.load.convert;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.InputFile;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Refuses a column in which 1.234 was read as a fraction, while another value has a decimal comma. */
final class DecimalMarks {
    private static final int GROUP_DIGITS = 3;

    private @Nullable String withComma;
    private @Nullable String maybeThousands;

    void check(String text, Object number) {
        if (!(number instanceof BigDecimal decimal) || decimal.scale() == 0) {
            return;
        }
        if (text.lastIndexOf(',') > text.lastIndexOf('.')) {
            withComma = text;
        } else if (maybeThousands == null
                && decimal.scale() == GROUP_DIGITS
                && NumberSpelling.COMMA.read(text) != null) {
            maybeThousands = text;
        }
        if (withComma != null && maybeThousands != null) {
            throw new UserError("The column has both " + InputFile.excerpt(maybeThousands) + " and "
                    + InputFile.excerpt(withComma) + ". If the point separates thousands, give --decimal-mark comma");
        }
    }
}
