package dev.biengine.plugin.state;

import dev.biengine.parser.statement.ObjectName;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.h2.command.ddl.CreateTable;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.message.DbException;
import org.h2.table.Column;
import org.h2.table.RangeTable;
import org.h2.table.Table;
import org.h2.util.HasSQL;

/**
 * H2 replaces a script's variable with its value when it optimizes an expression. In two places it takes the
 * expression's text before that, and would store a name that means nothing once the script has ended.
 */
public final class VariableFolding {
    private VariableFolding() {}

    /** H2 optimizes the arguments of SYSTEM_RANGE only when it first needs one, which for a view is too late. */
    public static void foldIntoRanges(Select select) {
        if (!Variables.names().isEmpty()) {
            for (Table table : select.getTables()) {
                if (table instanceof RangeTable range) {
                    range.getStep(select.getSession());
                }
            }
        }
    }

    /** H2 drops a table whose generated column it cannot compile when it next opens the database. */
    public static void refuseInGeneratedColumns(CreateTable create) {
        Set<String> variables = new HashSet<>(Variables.names());
        create.getColumns().forEach(column -> variables.remove(column.getName().toUpperCase(Locale.ROOT)));
        for (Column column : create.getColumns()) {
            for (String variable : variables) {
                if (column.isGenerated() && mentions(column.getDefaultExpression(), variable)) {
                    throw DbException.getUnsupportedException(
                            "The variable " + variable + " in the generated column " + column.getName());
                }
            }
        }
    }

    private static boolean mentions(Expression expression, String upperCaseName) {
        return expression
                .getSQL(HasSQL.DEFAULT_SQL_FLAGS)
                .toUpperCase(Locale.ROOT)
                .contains(ObjectName.quote(upperCaseName));
    }
}
