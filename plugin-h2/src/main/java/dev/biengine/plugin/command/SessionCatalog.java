package dev.biengine.plugin.command;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.statement.ObjectName;
import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.DatabaseSyntax;
import dev.biengine.plugin.state.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.h2.command.query.Query;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.Parameter;
import org.h2.message.DbException;
import org.h2.result.ResultInterface;
import org.h2.table.Column;
import org.h2.table.Table;
import org.h2.table.TableType;
import org.h2.util.HasSQL;
import org.h2.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** A session's view of its database, for one reading of a GoogleSQL statement. */
final class SessionCatalog extends DatabaseSyntax implements Catalog {
    /** What has one value for a whole execution, though H2 does not call it deterministic. */
    private static final Pattern CLOCK =
            Pattern.compile("(?i)\\b(?:CURRENT_DATE|CURRENT_TIMESTAMP|LOCALTIMESTAMP|NOW)\\b(?:\\s*\\(\\s*\\))?");

    private final @Nullable List<Parameter> parameters;
    private final long version;
    private boolean listedTables;
    private boolean holdsForOneExecution;

    SessionCatalog(SessionLocal session) {
        this(session, null);
    }

    /** @param parameters the statement's, if it is being read for an execution that has given them values */
    SessionCatalog(SessionLocal session, @Nullable List<Parameter> parameters) {
        super(session);
        this.parameters = parameters;
        version = session.getDatabase().getModificationMetaId();
    }

    SessionLocal session() {
        return session;
    }

    /** Whether the reading has expanded a wildcard table. */
    boolean listedTables() {
        return listedTables;
    }

    /** Whether a wildcard table might now stand for other tables. */
    boolean isOutdated() {
        return holdsForOneExecution || version != session.getDatabase().getModificationMetaId();
    }

    @Override
    public boolean isDatabase(String name) {
        Database database = session.getDatabase();
        return database.getIgnoreCatalogs() || database.equalsIdentifiers(name, database.getShortName());
    }

    @Override
    public boolean hasObject(String name) {
        Database database = session.getDatabase();
        return database.findSchema(name) != null
                || database.getAllSchemasNoMeta().stream()
                        .anyMatch(schema -> schema.resolveTableOrView(session, name) != null
                                || schema.findIndex(session, name) != null
                                || schema.findSequence(name) != null);
    }

    @Override
    public ObjectName resolve(String dataset, String table) {
        return TablePaths.storedName(session.getDatabase(), dataset, table);
    }

    @Override
    public boolean hasFunctionOrType(String name) {
        return session.getDatabase().getAllSchemasNoMeta().stream()
                .anyMatch(schema -> schema.findFunctionOrAggregate(name) != null || schema.findDomain(name) != null);
    }

    @Override
    public boolean hasColumn(String name) {
        return Stream.concat(
                        session.getDatabase().getAllSchemasNoMeta().stream()
                                .flatMap(schema -> schema.getAllTablesAndViews(session).stream()),
                        session.getLocalTempTables().stream())
                .anyMatch(table -> table.doesColumnExist(name));
    }

    @Override
    public boolean isVariable(String name) {
        return Variables.visible(name.toUpperCase(Locale.ROOT)) != null;
    }

    @Override
    public @Nullable String textOfVariable(String name) {
        return Objects.requireNonNull(Variables.visible(name.toUpperCase(Locale.ROOT)))
                .value()
                .getString();
    }

    @Override
    public SortedMap<String, TableColumns> tablesBySuffix(String dataset, String prefix) {
        listedTables = true;
        TablePath pattern = new TablePath("", dataset, prefix + "*");
        SortedMap<String, TableColumns> tables = new TreeMap<>();
        for (Table table : session.getDatabase().getAllTablesAndViews()) {
            if (table.getTableType() == TableType.TABLE
                    && !table.isTemporary()
                    && table.getName().length() >= prefix.length()
                    && TablePaths.covers(pattern, table)
                    && !TableReplacement.isDraft(table)) {
                Map<String, String> types = new LinkedHashMap<>();
                for (Column column : table.getVisibleColumns()) {
                    types.put(column.getName(), column.getType().getSQL(HasSQL.DEFAULT_SQL_FLAGS));
                }
                TableColumns same = tables.put(
                        table.getName().substring(prefix.length()),
                        new TableColumns(new ObjectName(table.getSchema().getName(), table.getName()), types));
                if (same != null) {
                    throw Errors.of(
                            ErrorCode.INVALID_VALUE_2,
                            "The tables \"" + same.name().name() + "\" and \"" + table.getName()
                                    + "\" have the same suffix");
                }
            }
        }
        return tables;
    }

    @Override
    public List<String> suffixesThatPass(String condition, String alias, List<String> suffixes) {
        try {
            String timeless = CLOCK.matcher(condition).replaceAll("DATE '2000-01-01'");
            Query probe = (Query) Statements.prepareInH2(session, filter(List.of(), alias, timeless), null);
            if (!probe.isEverything(ExpressionVisitor.DETERMINISTIC_VISITOR)) {
                return suffixes;
            }
            if (!probe.getParameters().isEmpty() || !timeless.equals(condition)) {
                holdsForOneExecution = true;
                if (parameters == null) {
                    return suffixes;
                }
            }
            List<@Nullable String> passing = new ArrayList<>();
            try (ResultInterface rows = Statements.prepareInH2(session, filter(suffixes, alias, condition), parameters)
                    .query(0)) {
                while (rows.next()) {
                    passing.add(rows.currentRow()[0].getString());
                }
            }
            return passing.contains(null)
                    ? suffixes
                    : suffixes.stream().filter(new HashSet<>(passing)::contains).toList();
        } catch (DbException e) {
            // It reads another column, or fails; then the query itself will report that.
            return suffixes;
        }
    }

    /** A query for those of the suffixes, and of NULL, that meet the condition. */
    private static String filter(List<String> suffixes, String alias, String condition) {
        return "SELECT _TABLE_SUFFIX FROM (VALUES CAST(NULL AS VARCHAR)"
                + suffixes.stream()
                        .map(suffix -> ", " + StringUtils.quoteStringSQL(suffix))
                        .collect(Collectors.joining())
                + ") " + alias + "(_TABLE_SUFFIX) WHERE " + condition;
    }

    @Override
    public @Nullable String project() {
        return DatabaseState.of(session.getDatabase()).reservation().project();
    }
}
