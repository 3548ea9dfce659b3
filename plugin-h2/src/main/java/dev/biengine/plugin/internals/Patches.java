package dev.biengine.plugin.internals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.h2.command.ParserBase;
import org.h2.command.ddl.DefineCommand;
import org.h2.command.dml.SetTypes;
import org.h2.engine.Constants;
import org.h2.mode.FunctionInfo;
import org.h2.mvstore.db.NullValueDataType;
import org.h2.schema.Schema;
import org.h2.server.web.PageParser;
import org.h2.util.HasSQL;
import org.objectweb.asm.ClassVisitor;

/** Every change that BI Engine makes to H2's classes. */
final class Patches {
    private static final String HOOKS = "dev/biengine/plugin/command/Hooks";
    private static final String CATALOG_HOOKS = "dev/biengine/plugin/command/CatalogHooks";
    private static final String SCRIPT_HOOKS = "dev/biengine/plugin/command/ScriptHooks";
    private static final String LOGIN_HOOKS = "dev/biengine/plugin/login/SocketLogins";
    private static final String DATABASE = "org/h2/engine/Database";
    private static final String USER = "org/h2/engine/User";

    /** All that {@link #changeParser} changes, in any release. */
    static final Set<String> PARSER_METHODS = Set.of(
            "getTableOrViewNotFoundDbException",
            "parse",
            "parseExplain",
            "parseExplicitTable",
            "parseQueryExpressionBody",
            "parseQueryTerm",
            "parseSelect",
            "prepare",
            "prepareCommand",
            "prepareQueryExpression");

    private Patches() {}

    /**
     * In the order of definition. H2 loads the first before all others, so if it is too late, nothing is defined.
     * Defining {@code Parser} loads the ones before it.
     */
    static List<ClassPatch> prepare() throws IOException {
        return List.of(
                new ClassPatch(
                        Schema.class,
                        "InformationSchema",
                        next -> new CallPatch(next, DATABASE, "newStringMap", HOOKS)),
                new ClassPatch(NullValueDataType.class, "Store", next -> new StorePatch(next, HOOKS)),
                new ClassPatch(
                        HasSQL.class,
                        "ScriptReader",
                        next -> new CallPatch(next, "org/h2/util/ScriptReader", "readStatementLoop", SCRIPT_HOOKS)),
                new ClassPatch(FunctionInfo.class, "ModeFunction", next -> new UnknownNamePatch(next, SCRIPT_HOOKS)),
                new ClassPatch(ParserBase.class, "CommandList", Patches::recordCommands),
                new ClassPatch(SetTypes.class, "RunScriptCommand", Patches::recordCommands),
                new ClassPatch(SetTypes.class, "Set", Patches::overlookOurTable),
                new ClassPatch(DefineCommand.class, "CreateDomain", Patches::overlookOurTable),
                new ClassPatch(
                        DefineCommand.class,
                        "DropUser",
                        next -> new CallPatch(next, USER, "checkOwnsNoSchemas", CATALOG_HOOKS)),
                new ClassPatch(
                        DefineCommand.class, "AlterUser", next -> new CallPatch(next, USER, "setAdmin", CATALOG_HOOKS)),
                new ClassPatch(
                        ParserBase.class,
                        "Parser",
                        next -> new WithinMethods(next, PARSER_METHODS, Patches::changeParser)));
    }

    /** Those that only {@code serve} adds. */
    static List<ClassPatch> prepareForServers() throws IOException {
        return List.of(
                new ClassPatch(Constants.class, "Engine", next -> new LoginPatch(next, LOGIN_HOOKS)),
                new ClassPatch(
                        PageParser.class,
                        "WebServer",
                        next -> new CallPatch(next, "org/h2/util/JdbcUtils", "getConnection", LOGIN_HOOKS)));
    }

    static ClassVisitor changeParser(ClassVisitor next) {
        return overlookOurTable(recordCommands(accelerateQueries(new ParserPatch(next, HOOKS))));
    }

    private static ClassVisitor overlookOurTable(ClassVisitor next) {
        return new CallPatch(next, DATABASE, "getFirstUserTable", CATALOG_HOOKS);
    }

    private static ClassVisitor recordCommands(ClassVisitor next) {
        return new AllocationPatch(
                next, Map.of("org/h2/command/CommandContainer", "dev/biengine/plugin/command/RecordedCommand"));
    }

    private static ClassVisitor accelerateQueries(ClassVisitor next) {
        return new AllocationPatch(
                next,
                Map.of(
                        "org/h2/command/query/Select", "dev/biengine/plugin/query/AcceleratedSelect",
                        "org/h2/command/query/SelectUnion", "dev/biengine/plugin/query/AcceleratedUnion",
                        "org/h2/command/dml/Explain", "dev/biengine/plugin/query/ExplainStatement"));
    }
}
