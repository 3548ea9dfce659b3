package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.grammar.BiEngineParser.AlterCapacityContext;
import dev.biengine.grammar.BiEngineParser.ArrayValueContext;
import dev.biengine.grammar.BiEngineParser.NullValueContext;
import dev.biengine.grammar.BiEngineParser.NumberValueContext;
import dev.biengine.grammar.BiEngineParser.OptionContext;
import dev.biengine.grammar.BiEngineParser.PathContext;
import dev.biengine.grammar.BiEngineParser.ValueContext;
import dev.biengine.parser.statement.AlterCapacity;
import dev.biengine.parser.statement.EditPreferredTables;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.TablePath;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Parses {@code ALTER BI_CAPACITY}, and checks all that needs no database. */
final class CapacityParser {
    private static final Pattern CAPACITY_PATH =
            Pattern.compile("(?i)(?:(?:(?<project>[^.]+)\\.)?region-(?<location>[a-z0-9-]+)\\.)?(?<name>[^.]+)");
    private static final double BYTES_PER_GIB = 1L << 30;

    private final ParsedStatement statement;

    private CapacityParser(ParsedStatement statement) {
        this.statement = statement;
    }

    static Statement parse(ParsedStatement statement) {
        return new CapacityParser(statement).alterCapacity(statement.parse(BiEngineParser::alterCapacity));
    }

    private Statement alterCapacity(AlterCapacityContext alter) {
        String project = null;
        String location = null;
        if (alter.path() != null) {
            Matcher path = capacityPath(alter.path());
            project = path.group("project");
            location = path.group("location") == null
                    ? null
                    : path.group("location").toLowerCase(Locale.ROOT);
        }
        if (alter.edit != null) {
            return new EditPreferredTables(
                    project,
                    location,
                    alter.ADD() != null,
                    tablePaths(alter.tableList().STRING()));
        }
        Map<String, OptionContext> options = statement.options(alter.optionList(), "size_gb", "preferred_tables");
        OptionContext size = options.get("size_gb");
        OptionContext tables = options.get("preferred_tables");
        return new AlterCapacity(
                project,
                location,
                size == null ? null : sizeBytes(size.value()),
                tables == null ? null : preferredTables(tables.value()));
    }

    private Matcher capacityPath(PathContext path) {
        String spelling = path.getText().replace("`", "");
        Matcher parts = CAPACITY_PATH.matcher(spelling);
        if (!parts.matches()) {
            throw statement.refused(
                    path, "Path \"" + spelling + "\" is not of the form [project.]region-<location>.default");
        }
        if (!parts.group("name").equalsIgnoreCase("default")) {
            throw statement.refused(
                    path, "The reservation is always named default, not \"" + parts.group("name") + "\"");
        }
        return parts;
    }

    private long sizeBytes(ValueContext value) {
        if (value instanceof NullValueContext) {
            return 0;
        }
        if (!(value instanceof NumberValueContext)) {
            throw statement.refused(value, "size_gb must be a number or NULL");
        }
        double gibibytes = Double.parseDouble(value.getText());
        if (gibibytes < 0) {
            throw statement.refused(value, "size_gb must not be negative, but is \"" + value.getText() + "\"");
        }
        double bytes = Math.ceil(gibibytes * BYTES_PER_GIB);
        if (bytes >= 0x1p63) {
            throw statement.refused(value, "size_gb must be less than 8589934592, but is \"" + value.getText() + "\"");
        }
        return (long) bytes;
    }

    private List<TablePath> preferredTables(ValueContext value) {
        if (value instanceof NullValueContext) {
            return List.of();
        }
        if (!(value instanceof ArrayValueContext array)) {
            throw statement.refused(value, "preferred_tables must be an array of strings or NULL");
        }
        return tablePaths(array.STRING());
    }

    private List<TablePath> tablePaths(List<TerminalNode> literals) {
        return literals.stream()
                .map(entry -> statement.tablePath(entry.getSymbol()))
                .toList();
    }
}
