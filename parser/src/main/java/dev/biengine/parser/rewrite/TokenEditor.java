package dev.biengine.parser.rewrite;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A statement's significant tokens, and edits to them. An edit's text is made only when it is rendered, so it may quote
 * other tokens with their own edits, whichever was recorded first.
 */
public final class TokenEditor {
    /** Edits that copy each other could otherwise double the text at each level. */
    private static final int MAX_RENDERED_CHARACTERS = 16 * GoogleSql.MAX_STATEMENT_LENGTH;

    private record Edit(int last, Supplier<String> text) {}

    private record Star(List<String> hidden, List<Supplier<String>> added) {}

    private final List<Lexeme> tokens;
    private final int[] partners;
    private final Map<Integer, Edit> edits = new HashMap<>();
    private final Map<Integer, String> aliases = new HashMap<>();
    private final Map<Integer, Star> stars = new HashMap<>();
    private final BitSet opened = new BitSet();
    private final BitSet closed = new BitSet();
    private int renderedCharacters;
    private int renderDepth;

    public TokenEditor(List<Lexeme> tokens) {
        this.tokens = tokens;
        partners = new int[tokens.size()];
        Arrays.fill(partners, -1);
        Deque<Integer> open = new ArrayDeque<>();
        for (int index = 0; index < size(); index++) {
            if (is(index, "(") || is(index, "[")) {
                open.push(index);
            } else if ((is(index, ")") || is(index, "]")) && !open.isEmpty()) {
                partners[index] = open.pop();
                partners[partners[index]] = index;
            }
        }
    }

    List<Lexeme> all() {
        return tokens;
    }

    public int size() {
        return tokens.size();
    }

    /** The token as it was written. */
    Lexeme get(int index) {
        return tokens.get(index);
    }

    /** False beyond either end. */
    public boolean is(int index, String expected) {
        return index >= 0 && index < size() && get(index).is(expected);
    }

    public boolean isAny(int index, Set<String> upperCaseWords) {
        return index >= 0
                && index < size()
                && upperCaseWords.contains(get(index).upperCase());
    }

    boolean isName(int index) {
        return index >= 0 && index < size() && get(index).isName();
    }

    /** The other one of a pair of parentheses or brackets; -1 for any other token. */
    int partner(int index) {
        return index >= 0 && index < size() ? partners[index] : -1;
    }

    /** Whether the token is a word before a parenthesis that is closed. */
    boolean isCall(int index) {
        return get(index).kind() == Lexeme.Kind.WORD && is(index + 1, "(") && partner(index + 1) >= 0;
    }

    /** The tokens of a span that are outside its parentheses and brackets. */
    public IntStream outermost(Span span) {
        return IntStream.iterate(
                span.start(), index -> index < span.end(), index -> Math.max(index, partner(index)) + 1);
    }

    /** What the commas separate inside the parenthesis or bracket that opens here. */
    List<Span> items(int open) {
        List<Span> items = new ArrayList<>();
        int start = open + 1;
        for (int index : outermost(new Span(start, partner(open) + 1)).toArray()) {
            if (is(index, ",") || (index == partner(open) && index > open + 1)) {
                items.add(new Span(start, index));
                start = index + 1;
            }
        }
        return items;
    }

    /** Replaces the tokens from {@code first} to {@code last}, inclusive. */
    void replace(int first, int last, String text) {
        replace(first, last, () -> text);
    }

    void replace(int first, int last, Supplier<String> text) {
        edits.put(first, new Edit(last, text));
    }

    /** Takes columns out of the {@code *} at this index of a select list, and adds items after it. */
    void editStar(int index, List<String> hidden, List<Supplier<String>> added) {
        Star star = stars.computeIfAbsent(index, key -> new Star(new ArrayList<>(), new ArrayList<>()));
        star.hidden().addAll(hidden);
        star.added().addAll(added);
        int last = is(index + 1, "EXCEPT") ? Math.max(index, partner(index + 2)) : index;
        replace(
                index,
                last,
                () -> "* EXCEPT (" + String.join(", ", star.hidden())
                        + (last == index ? "" : ", " + render(new Span(index + 3, last))) + ")"
                        + star.added().stream().map(item -> ", " + item.get()).collect(Collectors.joining()));
    }

    void parenthesize(int first, int last) {
        opened.set(first);
        closed.set(last);
    }

    /** Names the select item that ends with this token after that token. */
    void aliasAsItself(int index) {
        aliases.put(index, " AS " + get(index).text());
    }

    /** The edited statement, with a space for each gap or comment. */
    public String render() {
        return renderFrom(0);
    }

    public String renderFrom(int start) {
        return render(new Span(start, size())) + (start < size() ? aliases.getOrDefault(size() - 1, "") : "");
    }

    /** Without an alias at the end. */
    public String render(Span span) {
        if (++renderDepth > 2 * GoogleSql.MAX_NESTING) {
            throw InvalidStatementException.tooDeep(get(span.start() - 1).start());
        }
        StringBuilder text = new StringBuilder();
        for (int index = span.start(); index < span.end(); ) {
            if (index > span.start()) {
                text.append(aliases.getOrDefault(index - 1, ""));
                text.append(get(index - 1).end() < get(index).start() ? " " : "");
            }
            Edit edit = edits.get(index);
            edit = edit != null && edit.last() < span.end() ? edit : null;
            int last = edit == null ? index : edit.last();
            String piece = edit == null ? get(index).text() : edit.text().get();
            renderedCharacters += piece.length();
            if (renderedCharacters > MAX_RENDERED_CHARACTERS) {
                throw InvalidStatementException.refused(
                        "The statement is too long once it is written in H2's dialect",
                        get(index).start());
            }
            text.append(opened.get(index) ? "(" : "").append(piece).append(closed.get(last) ? ")" : "");
            index = last + 1;
        }
        renderDepth--;
        return text.toString();
    }
}
