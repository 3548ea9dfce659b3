package dev.biengine.plugin.internals;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.command.ddl.CreateTable;
import org.h2.command.dml.Merge;

/** Names H2's kinds of statement: as BigQuery does where it has the kind, else as H2's constants do. */
public final class StatementTypes {
    public static final String SCRIPT = "SCRIPT";

    private static final Map<Integer, String> NAMES = Stream.of(CommandInterface.class.getFields())
            // REPLACE shares its number with NO_OPERATION.
            .filter(constant -> !constant.getName().equals("REPLACE"))
            .collect(Collectors.toMap(StatementTypes::number, constant -> rename(constant.getName())));

    private StatementTypes() {}

    public static String of(Prepared statement) {
        if (statement instanceof CreateTable create && WriteAccess.query(create) != null) {
            return "CREATE_TABLE_AS_SELECT";
        }
        return statement instanceof Merge ? "MERGE" : NAMES.getOrDefault(statement.getType(), "UNKNOWN");
    }

    private static String rename(String name) {
        return switch (name) {
            case "RUNSCRIPT" -> SCRIPT;
            case SCRIPT -> "EXPORT_SCRIPT";
            case "EXECUTE_IMMEDIATELY" -> "EXECUTE_IMMEDIATE";
            default -> name.startsWith("ALTER_TABLE_") ? "ALTER_TABLE" : name;
        };
    }

    private static int number(Field constant) {
        try {
            return constant.getInt(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError("H2 hides " + constant, e);
        }
    }
}
