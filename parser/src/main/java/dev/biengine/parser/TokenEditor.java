package dev.biengine.parser;

import java.util.BitSet;
import java.util.List;

/** A statement's significant tokens, each with a text that can be changed. */
final class TokenEditor {
    private final List<Lexeme> tokens;
    private final String[] texts;
    private final BitSet aliased = new BitSet();

    TokenEditor(List<Lexeme> tokens) {
        this.tokens = tokens;
        this.texts = tokens.stream().map(Lexeme::text).toArray(String[]::new);
    }

    List<Lexeme> all() {
        return tokens;
    }

    int size() {
        return tokens.size();
    }

    /** The token as it was written. */
    Lexeme get(int index) {
        return tokens.get(index);
    }

    /** False beyond either end. */
    boolean is(int index, String expected) {
        return index >= 0 && index < size() && get(index).is(expected);
    }

    /** Replaces the tokens from {@code first} to {@code last}, inclusive. */
    void replace(int first, int last, String text) {
        for (int index = first; index <= last; index++) {
            texts[index] = index == first ? text : "";
        }
    }

    void parenthesize(int first, int last) {
        texts[first] = "(" + texts[first];
        texts[last] += ")";
    }

    /** Names the select item that ends with this token after that token. */
    void aliasAsItself(int index) {
        aliased.set(index);
    }

    /** The edited statement, with a space for each gap or comment. */
    String render() {
        return render(0, size()) + alias(size() - 1);
    }

    /** The same for the tokens from {@code start} up to but excluding {@code end}, without an alias at the end. */
    String render(int start, int end) {
        StringBuilder text = new StringBuilder(texts[start]);
        for (int index = start + 1; index < end; index++) {
            text.append(alias(index - 1));
            text.append(get(index - 1).end() < get(index).start() ? " " : "").append(texts[index]);
        }
        return text.toString();
    }

    private String alias(int index) {
        return aliased.get(index) ? " AS " + get(index).text() : "";
    }
}
