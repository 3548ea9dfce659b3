package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.grammar.BiEngineParser.AssignmentStepContext;
import dev.biengine.grammar.BiEngineParser.BlockContext;
import dev.biengine.grammar.BiEngineParser.BlockStepContext;
import dev.biengine.grammar.BiEngineParser.DeclarationContext;
import dev.biengine.grammar.BiEngineParser.DynamicStepContext;
import dev.biengine.grammar.BiEngineParser.NameContext;
import dev.biengine.grammar.BiEngineParser.StepContext;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StringLiterals;
import dev.biengine.parser.statement.Script;
import dev.biengine.parser.statement.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;

/** Parses a {@code BEGIN … END} block, and checks its use of variables, before any of it runs. */
final class ScriptParser {
    private static final Set<String> QUERY_STARTS =
            Set.of("SELECT", "WITH", "VALUES", "TABLE", "(", "EXPLAIN", "SHOW", "CALL");
    private static final Set<String> CONTROL_FLOW = Set.of(
            "IF",
            "CASE",
            "WHILE",
            "LOOP",
            "REPEAT",
            "FOR",
            "EXCEPTION",
            "RAISE",
            "RETURN",
            "BREAK",
            "CONTINUE",
            "ASSERT");
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");
    private static final Pattern FIRST_WORD = Pattern.compile("\\s*+([A-Za-z]++)");

    private final SourceStatement source;
    private final H2Syntax syntax;
    private final ParsedStatement statement;
    private final int[] lineStarts;
    private final Set<String> inScope = new HashSet<>();

    private ScriptParser(SourceStatement source, H2Syntax syntax) {
        this.source = source;
        this.syntax = syntax;
        statement = new ParsedStatement(source);
        int begin = source.significant().get(0).start();
        lineStarts = LINE_BREAK
                .matcher(source.text(begin, source.textEnd()))
                .results()
                .mapToInt(lineBreak -> begin + lineBreak.end())
                .toArray();
    }

    static Script parse(SourceStatement source, H2Syntax syntax) {
        ScriptParser parser = new ScriptParser(source, syntax);
        try {
            parser.checkTokens();
            return parser.block(parser.statement.parse(BiEngineParser::script).block());
        } catch (InvalidStatementException e) {
            throw e.inScriptLine(parser.lineOf(e.position()));
        }
    }

    /** The faults that the grammar would report far from their cause, or could not survive. */
    private void checkTokens() {
        int depth = 0;
        boolean startsStep = true;
        for (Lexeme token : source.significant()) {
            if (token.kind() == Lexeme.Kind.UNTERMINATED) {
                throw InvalidStatementException.expected("a closing quote", token.start());
            }
            if (startsStep && CONTROL_FLOW.contains(token.upperCase())) {
                throw InvalidStatementException.refused(
                        token.upperCase() + " is not supported: a script runs its statements in order", token.start());
            }
            depth += !startsStep ? 0 : token.is("BEGIN") ? 1 : token.is("END") || token.is("TRANSACTION") ? -1 : 0;
            if (depth > GoogleSql.MAX_NESTING) {
                throw InvalidStatementException.tooDeep(token.start());
            }
            startsStep = token.is(";") || (startsStep && token.is("BEGIN"));
        }
    }

    private Script block(BlockContext block) {
        List<Step> steps = new ArrayList<>();
        List<String> declared = new ArrayList<>();
        for (DeclarationContext declaration : block.declaration()) {
            List<String> names = declaration.name().stream().map(this::declare).toList();
            declared.addAll(names);
            steps.add(new Step.Declare(
                    sourceOf(declaration),
                    names,
                    declaration.dataType() == null ? null : statement.text(declaration.dataType()),
                    declaration.expression() == null ? null : statement.text(declaration.expression())));
        }
        block.step().forEach(step -> steps.add(step(step)));
        declared.forEach(inScope::remove);
        return new Script(List.copyOf(steps));
    }

    private Step step(StepContext step) {
        if (step instanceof BlockStepContext nested) {
            return block(nested.block());
        }
        if (step instanceof AssignmentStepContext set && !upperCase(set.name()).startsWith("BI_")) {
            return new Step.Assign(sourceOf(step), declared(set.name()), statement.text(set.expression()));
        }
        if (step instanceof DynamicStepContext dynamic) {
            return new Step.Dynamic(
                    sourceOf(step),
                    statement.text(dynamic.expression()),
                    dynamic.name().stream().map(this::declared).toList(),
                    dynamic.argument().stream()
                            .map(argument -> new Step.Argument(
                                    statement.text(argument.expression()),
                                    argument.name() == null ? null : upperCase(argument.name())))
                            .toList(),
                    dynamic.INTO() == null && mayBeQuery(statement.tokens(dynamic.expression())));
        }
        return new Step.Sql(
                sourceOf(step),
                QUERY_STARTS.contains(statement.tokens(step).get(0).upperCase()));
    }

    /** Unless the text starts with a literal whose first word says otherwise. */
    private static boolean mayBeQuery(List<Lexeme> expression) {
        Lexeme first = expression.get(expression.size() > 2 && expression.get(1).is("(") ? 2 : 0);
        Matcher word = FIRST_WORD.matcher(first.isString() ? StringLiterals.decode(first) : "");
        return !word.lookingAt() || QUERY_STARTS.contains(word.group(1).toUpperCase(Locale.ROOT));
    }

    private String declare(NameContext name) {
        String variable = upperCase(name);
        if (syntax.isKeyword(variable) || variable.startsWith("BI_")) {
            throw statement.refused(name, "\"" + name.getText() + "\" is reserved, and cannot name a variable");
        }
        if (!inScope.add(variable)) {
            throw statement.refused(name, "Variable \"" + name.getText() + "\" is already declared");
        }
        return variable;
    }

    private String declared(NameContext name) {
        if (!inScope.contains(upperCase(name))) {
            throw statement.refused(name, "Variable \"" + name.getText() + "\" is not declared");
        }
        return upperCase(name);
    }

    private Step.Source sourceOf(ParserRuleContext step) {
        return new Step.Source(lineOf(statement.position(step.getStart())), statement.text(step));
    }

    private int lineOf(int position) {
        int found = Arrays.binarySearch(lineStarts, position);
        return found >= 0 ? found + 2 : -found;
    }

    private static String upperCase(NameContext name) {
        return name.getText().toUpperCase(Locale.ROOT);
    }
}
