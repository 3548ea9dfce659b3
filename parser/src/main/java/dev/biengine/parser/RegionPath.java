package dev.biengine.parser;

import dev.biengine.parser.Lexeme.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code [project.]region-<location>.INFORMATION_SCHEMA.view}, with backticks around any run of its parts.
 *
 * @param first the index of its first token
 * @param last the index of its last token
 */
record RegionPath(int first, int last, String view) {
    private static final Pattern FORM =
            Pattern.compile("(?i)(?:[^.]+\\.)?region-[a-z0-9-]+\\.INFORMATION_SCHEMA\\.(\\w+)");

    static List<RegionPath> findAll(List<Lexeme> tokens) {
        List<RegionPath> paths = new ArrayList<>();
        for (int first = 0; first < tokens.size(); first++) {
            if (tokens.get(first).isName()) {
                int last = first;
                while (last + 1 < tokens.size() && continues(tokens.get(last), tokens.get(last + 1))) {
                    last++;
                }
                Matcher path = FORM.matcher(spell(tokens.subList(first, last + 1)));
                if (path.matches()) {
                    paths.add(new RegionPath(first, last, path.group(1)));
                }
                first = last;
            }
        }
        return paths;
    }

    /** Dots may have spaces around them; the dashes and digits of an unquoted name may not. */
    private static boolean continues(Lexeme previous, Lexeme next) {
        if (next.is(".") || (previous.is(".") && next.isName())) {
            return true;
        }
        return previous.end() == next.start() && isUnquotedPiece(previous) && isUnquotedPiece(next);
    }

    private static boolean isUnquotedPiece(Lexeme token) {
        return token.kind() == Kind.WORD || token.kind() == Kind.NUMBER || token.is("-");
    }

    private static String spell(List<Lexeme> tokens) {
        StringBuilder path = new StringBuilder();
        for (Lexeme token : tokens) {
            path.append(token.kind() == Kind.BACKTICK_NAME ? token.name() : token.text());
        }
        return path.toString();
    }
}
