package dev.biengine.parser.lexer;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.statement.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names with dots between them, and with backticks around any run of them: {@code `my-project.shop`.sales}.
 *
 * @param first the index of its first token
 */
public record DottedName(int first, List<Lexeme> tokens) {
    private static final Pattern REGION_PATH =
            Pattern.compile("(?i)(?:[^.]+\\.)?region-[a-z0-9-]+\\.INFORMATION_SCHEMA\\.(\\w+)");

    /** Single names too. In an expression, {@code a-b} is found as one name. */
    public static List<DottedName> findAll(List<Lexeme> tokens) {
        List<DottedName> names = new ArrayList<>();
        for (int first = 0; first < tokens.size(); first++) {
            if (tokens.get(first).isName()) {
                int last = first;
                while (last + 1 < tokens.size() && continues(tokens.get(last), tokens.get(last + 1))) {
                    last++;
                }
                names.add(new DottedName(first, tokens.subList(first, last + 1)));
                first = last;
            }
        }
        return names;
    }

    public int last() {
        return first + tokens.size() - 1;
    }

    /** The view in {@code [project.]region-<location>.INFORMATION_SCHEMA.view}. */
    public Optional<String> regionView() {
        Matcher path = REGION_PATH.matcher(spelling());
        return path.matches() ? Optional.of(path.group(1)) : Optional.empty();
    }

    /**
     * Whether this is a BigQuery path rather than one of H2's names.
     *
     * @param google whether its statement follows GoogleSQL's lexical rules
     */
    public boolean isPath(boolean google, Catalog catalog) {
        if (tokens.stream().anyMatch(token -> token.kind() == Kind.QUOTED_NAME) || parts().contains("")) {
            return false;
        }
        List<Lexeme> dotted = tokens.stream()
                .filter(token ->
                        token.kind() == Kind.BACKTICK_NAME && token.text().contains("."))
                .toList();
        if (!dotted.isEmpty()) {
            return dotted.stream().noneMatch(token -> catalog.hasObject(token.storedName(catalog)));
        }
        return parts().size() == 3
                && (google || tokens.stream().anyMatch(token -> token.kind() == Kind.BACKTICK_NAME || token.is("-")));
    }

    /** The table that a statement creates, changes or drops. */
    public ObjectName target(boolean google, Catalog catalog) {
        if (isPath(google, catalog)) {
            checkWritable(3, catalog);
            return table(catalog);
        }
        List<String> names = tokens.stream()
                .filter(Lexeme::isName)
                .map(token -> token.storedName(catalog))
                .toList();
        if (tokens.size() != 2 * names.size() - 1
                || tokens.stream().anyMatch(token -> token.is("-"))
                || names.size() > 3
                || (names.size() == 3 && !catalog.isDatabase(names.get(0)))) {
            throw notATable();
        }
        return new ObjectName(names.size() == 1 ? null : names.get(names.size() - 2), names.get(names.size() - 1));
    }

    /** What a path stands for. */
    public ObjectName table(Catalog catalog) {
        List<String> parts = parts();
        if (parts.size() > 3) {
            throw notATable();
        }
        return catalog.resolve(parts.get(parts.size() - 2), parts.get(parts.size() - 1));
    }

    /** {@code dev.d.t} and {@code prod.d.t} are the same table, so a write must not mean the other. */
    public void checkWritable(int partsWithProject, Catalog catalog) {
        String own = catalog.project();
        String named = parts().get(0);
        if (parts().size() == partsWithProject && own != null && !own.equalsIgnoreCase(named)) {
            throw refused("Cannot write to project \"" + named + "\": this database is project \"" + own + "\"");
        }
    }

    public List<String> parts() {
        return List.of(spelling().split("\\.", -1));
    }

    public InvalidStatementException refused(String why) {
        return InvalidStatementException.refused(why, tokens.get(0).start());
    }

    private InvalidStatementException notATable() {
        return refused("Path \"" + spelling() + "\" is not of the form [project.]dataset.table");
    }

    private String spelling() {
        StringBuilder path = new StringBuilder();
        for (Lexeme token : tokens) {
            path.append(token.kind() == Kind.BACKTICK_NAME ? token.name() : token.text());
        }
        return path.toString();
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
}
