package dev.biengine.parser.lexer;

import dev.biengine.grammar.GoogleSqlLexer;
import dev.biengine.grammar.H2Lexer;
import dev.biengine.parser.lexer.Lexeme.Kind;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Token;

/** Cuts a text into statements, and decides for each whose lexical rules it follows. */
public final class StatementSplitter {
    private final CharStream input;
    private final boolean bracketNames;
    /** ANTLR counts code points, so the index in the string is kept beside its own. */
    private int offset;

    private int openBlocks;

    public StatementSplitter(String text, boolean bracketNames) {
        this.input = CharStreams.fromString(text);
        this.bracketNames = bracketNames;
    }

    /** For statements that come from a script, and so follow GoogleSQL's rules. */
    public static StatementSplitter insideScript(String text) {
        StatementSplitter splitter = new StatementSplitter(text, false);
        splitter.openBlocks = Integer.MAX_VALUE / 2;
        return splitter;
    }

    public boolean hasNext() {
        return input.index() < input.size();
    }

    /** A {@code BEGIN … END} block is one statement, with the semicolons inside it among its lexemes. */
    public SourceStatement next() {
        SourceStatement piece = nextPiece();
        List<Lexeme> lexemes = new ArrayList<>(piece.lexemes());
        while (openBlocks > 0 && piece.endsWithSemicolon()) {
            lexemes.add(new Lexeme(Kind.SYMBOL, ";", piece.textEnd()));
            piece = nextPiece();
            lexemes.addAll(piece.lexemes());
        }
        return new SourceStatement(lexemes, piece.google(), piece.endsWithSemicolon(), piece.end());
    }

    /** Up to the next semicolon, even inside a block. */
    public SourceStatement nextPiece() {
        SourceStatement piece = nextInItsDialect();
        offset = piece.end();
        List<Lexeme> tokens = piece.significant();
        int opened = piece.google() ? piece.openedBlocks() : 0;
        // END IF and the like close no block.
        boolean closes = openBlocks + opened > 0
                && tokens.size() == opened + 1
                && tokens.get(opened).is("END");
        openBlocks += opened - (closes ? 1 : 0);
        return piece;
    }

    private SourceStatement nextInItsDialect() {
        int start = input.index();
        SourceStatement asGoogle = lex(new GoogleSqlLexer(input));
        if (openBlocks > 0
                || asGoogle.openedBlocks() > 0
                || OwnStatement.of(asGoogle).isPresent()) {
            return asGoogle;
        }
        int googleEnd = input.index();
        input.seek(start);
        H2Lexer lexer = new H2Lexer(input);
        lexer.bracketNames = bracketNames;
        SourceStatement asH2 = lex(lexer);
        // A path inside what H2 takes for a well-formed literal is data, and must not switch the dialect.
        if (hasRegionPath(asGoogle) && (hasRegionPath(asH2) || isMalformed(asH2))) {
            input.seek(googleEnd);
            return asGoogle;
        }
        return asH2;
    }

    private static boolean hasRegionPath(SourceStatement statement) {
        return DottedName.findAll(statement.significant()).stream()
                .anyMatch(name -> name.regionView().isPresent());
    }

    private static boolean isMalformed(SourceStatement statement) {
        return statement.lexemes().stream()
                .anyMatch(lexeme -> lexeme.kind() == Kind.UNTERMINATED || lexeme.is("#") || lexeme.is("\\"));
    }

    private SourceStatement lex(Lexer dialect) {
        List<Lexeme> lexemes = new ArrayList<>();
        List<Lexeme> significant = new ArrayList<>();
        Lexer lexer = dialect;
        int end = offset;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            Kind kind = lexer instanceof GoogleSqlLexer ? googleKind(token) : h2Kind(token);
            Lexeme lexeme = new Lexeme(kind, wholeText(token, lexer), end);
            end = lexeme.end();
            if (lexeme.is(";")) {
                return new SourceStatement(lexemes, dialect instanceof GoogleSqlLexer, true, end);
            }
            lexemes.add(lexeme);
            if (lexeme.isSignificant()) {
                significant.add(lexeme);
            }
            if (lexeme.is("=") && startsOptionList(significant)) {
                lexer = new GoogleSqlLexer(input);
            } else if (lexeme.is(")")) {
                lexer = dialect;
            }
        }
        return new SourceStatement(lexemes, dialect instanceof GoogleSqlLexer, false, end);
    }

    /** Whether this is DDL that has come to {@code OPTIONS (name =}, where GoogleSQL's rules take over. */
    private static boolean startsOptionList(List<Lexeme> tokens) {
        int size = tokens.size();
        return size > 4
                && (tokens.get(0).is("CREATE") || tokens.get(0).is("ALTER"))
                && tokens.get(size - 4).is("OPTIONS")
                && tokens.get(size - 3).is("(");
    }

    /** A comment that nests arrives in pieces. */
    private static String wholeText(Token first, Lexer lexer) {
        if (lexer._modeStack.isEmpty()) {
            return first.getText();
        }
        StringBuilder comment = new StringBuilder(first.getText());
        while (!lexer._modeStack.isEmpty() && !lexer._hitEOF) {
            comment.append(lexer.nextToken().getText());
        }
        return comment.toString();
    }

    private static Kind h2Kind(Token token) {
        return switch (token.getType()) {
            case H2Lexer.SPACE -> Kind.SPACE;
            case H2Lexer.COMMENT -> Kind.COMMENT;
            case H2Lexer.STRING -> Kind.STRING;
            case H2Lexer.QUOTED_NAME -> Kind.QUOTED_NAME;
            case H2Lexer.BACKTICK_NAME -> Kind.BACKTICK_NAME;
            case H2Lexer.UNTERMINATED -> Kind.UNTERMINATED;
            case H2Lexer.NUMBER -> Kind.NUMBER;
            case H2Lexer.WORD -> Kind.WORD;
            default -> Kind.SYMBOL;
        };
    }

    private static Kind googleKind(Token token) {
        int type = token.getType();
        return switch (type) {
            case GoogleSqlLexer.SPACE -> Kind.SPACE;
            case GoogleSqlLexer.COMMENT -> Kind.COMMENT;
            case GoogleSqlLexer.STRING -> Kind.GOOGLE_STRING;
            case GoogleSqlLexer.BACKTICK_NAME -> Kind.BACKTICK_NAME;
            case GoogleSqlLexer.UNTERMINATED -> Kind.UNTERMINATED;
            case GoogleSqlLexer.NUMBER -> Kind.NUMBER;
            default -> type >= GoogleSqlLexer.ADD && type <= GoogleSqlLexer.WORD ? Kind.WORD : Kind.SYMBOL;
        };
    }
}
