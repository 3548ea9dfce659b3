package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.StringLiterals;
import dev.biengine.parser.rewrite.QueryOutline.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a call of {@code FORMAT} into a concatenation, which is NULL if any argument is.
 *
 * <pre>
 * FORMAT('%s: %d', a, b)   becomes   (CAST(a AS VARCHAR) || ': ' || CAST(CAST(b AS BIGINT) AS VARCHAR))
 * </pre>
 */
record FormatCall(TokenEditor tokens, QueryOutline outline, Catalog catalog) {
    private static final Pattern SPECIFIER = Pattern.compile(
            "%(?:%|(?<flag>[-0])?(?<width>[1-9][0-9]{0,3})?(?:\\.(?<precision>[0-9]{1,3}))?(?<kind>[stdif]))?");
    private static final int DEFAULT_DECIMALS = 6;

    String render(List<Span> arguments) {
        int position = tokens.get(arguments.get(0).start()).start();
        String format = format(arguments.get(0), position);
        if (format == null) {
            return "CAST(NULL AS VARCHAR)";
        }
        List<String> pieces = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int used = 1;
        int end = 0;
        for (Matcher specifier = SPECIFIER.matcher(format); specifier.find(); end = specifier.end()) {
            text.append(format, end, specifier.start());
            if (specifier.group().equals("%%")) {
                text.append('%');
            } else if (specifier.group("kind") == null) {
                throw InvalidStatementException.refused(
                        "FORMAT knows %s, %t, %d, %i, %f and %%, with a width, a precision and the flag - or 0",
                        position);
            } else if (++used <= arguments.size()) {
                pieces.add(StringLiterals.quote(text.toString()));
                pieces.add(padded(converted(tokens.render(arguments.get(used - 1)), specifier), specifier));
                text.setLength(0);
            }
        }
        if (used != arguments.size()) {
            throw InvalidStatementException.refused(
                    "FORMAT has " + (used - 1) + " specifiers for " + (arguments.size() - 1) + " values", position);
        }
        pieces.add(
                StringLiterals.quote(text.append(format, end, format.length()).toString()));
        pieces.removeIf(piece -> piece.equals("''") && arguments.size() > 1);
        return "(" + String.join(" || ", pieces) + ")";
    }

    private @Nullable String format(Span argument, int position) {
        Lexeme token = tokens.get(argument.start());
        if (argument.size() == 1 && token.isString()) {
            return StringLiterals.decode(token);
        }
        if (argument.size() == 1 && token.is("NULL")) {
            return null;
        }
        if (argument.size() == 1 && token.kind() == Lexeme.Kind.WORD && catalog.isVariable(token.text())) {
            Block block = outline.blockOf(argument.start());
            boolean alone = block != null && block.from < 0 && outline.blocks().size() == 1;
            if (block != null && (alone || !outline.mayBeColumn(token, block, catalog))) {
                return catalog.textOfVariable(token.text());
            }
        }
        throw InvalidStatementException.refused(
                "The first argument of FORMAT must be a literal, or a script's variable that no column is named like",
                position);
    }

    private static String converted(String value, Matcher specifier) {
        String precision = specifier.group("precision");
        return switch (specifier.group("kind")) {
            case "d", "i" -> {
                String digits = "CAST(CAST(" + value + " AS BIGINT) AS VARCHAR)";
                int width = precision == null ? 0 : Integer.parseInt(precision);
                yield width == 0 ? digits : zeros(digits, width, width);
            }
            case "f" ->
                "CAST(CAST(" + value + " AS NUMERIC(2000, " + (precision == null ? "" + DEFAULT_DECIMALS : precision)
                        + ")) AS VARCHAR)";
            default ->
                precision == null
                        ? "CAST(" + value + " AS VARCHAR)"
                        : "LEFT(CAST(" + value + " AS VARCHAR), " + precision + ")";
        };
    }

    /** Adds the whole width and strips what is too much, since LPAD would cut a long value or need it twice. */
    private static String padded(String text, Matcher specifier) {
        if (specifier.group("width") == null) {
            return text;
        }
        int width = Integer.parseInt(specifier.group("width"));
        if ("-".equals(specifier.group("flag"))) {
            return "REGEXP_REPLACE(%s || SPACE(%2$s), '(?s)(?<=.{%2$s}) {1,%2$s}\\z', '')".formatted(text, width);
        }
        if ("0".equals(specifier.group("flag")) && "dif".contains(specifier.group("kind"))) {
            return zeros(text, width, width - 1);
        }
        return "REGEXP_REPLACE(SPACE(%2$s) || %1$s, '(?s)^ {1,%2$s}(?=.{%2$s})', '')".formatted(text, width);
    }

    private static String zeros(String number, int width, int widthAfterSign) {
        return ("REGEXP_REPLACE(REGEXP_REPLACE(%s, '(?<=^-)|^(?!-)', REPEAT('0', %2$s)),"
                        + " '(?<=^-)0{1,%2$s}(?=.{%3$s})|^0{1,%2$s}(?=.{%2$s})', '')")
                .formatted(number, width, widthAfterSign);
    }
}
