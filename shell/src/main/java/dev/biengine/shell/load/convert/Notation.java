package dev.biengine.shell.load.convert;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.InputFile;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that settle how numbers and dates are spelled. */
public final class Notation {
    enum DecimalMark {
        POINT,
        COMMA
    }

    enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    @Option(
            names = "--decimal-mark",
            paramLabel = "MARK",
            description = "point or comma (default: what each column shows).")
    private @Nullable DecimalMark decimalMark;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "dmy, mdy or ymd (default: what each column shows).")
    private @Nullable DateOrder dateOrder;

    /** Spreadsheets separate with semicolons where the comma is the decimal mark. */
    List<Spelling> numbers(String delimiter) {
        if (decimalMark != null) {
            return List.of(NumberSpelling.valueOf(decimalMark.name()));
        }
        return List.of(
                NumberSpelling.POINT, delimiter.equals(";") ? NumberSpelling.COMMA : NumberSpelling.EVIDENT_COMMA);
    }

    List<Spelling> dates() {
        return dateOrder == null
                ? List.of(DateSpelling.values())
                : List.of(DateSpelling.ISO, DateSpelling.valueOf(dateOrder.name()));
    }

    /** The error for a text that two spellings read differently. */
    static UserError ambiguous(String text, Object one, Object other) {
        return new UserError(InputFile.excerpt(text) + " could be " + one + " or " + other + ". Give "
                + (one instanceof Number ? "--decimal-mark point or comma" : "--date-order dmy, mdy or ymd"));
    }
}
