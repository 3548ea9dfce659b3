package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.job.TableCollector;
import dev.biengine.plugin.translate.CompiledQuery;
import dev.biengine.plugin.value.H2ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.h2.util.HasSQL;

/**
 * A materialized view's query, compiled for one session.
 *
 * @param meaning the same for two compilations only if the view, and all that it rests on, is defined alike
 * @param callsFunctions whether any are user-defined
 */
record Definition(RelNode plan, Bindings bindings, List<ValueType> types, String meaning, boolean callsFunctions) {
    /** Throws {@link DeclinedException} if the accelerator cannot run the query. Checks no rights. */
    static Definition compile(TableView view, SessionLocal session) {
        Query all = session.prepareQueryExpression("SELECT * FROM " + view.getSQL(HasSQL.DEFAULT_SQL_FLAGS), null);
        CompiledQuery compiled = CompiledQuery.of(all);
        RelNode plan = compiled.plan();
        while (!(plan instanceof SharedInput)) {
            plan = plan.getInput(0);
        }
        List<ValueType> types = Arrays.stream(view.getColumns())
                .<ValueType>map(column -> new H2ValueType(column.getType(), session.getDatabase()))
                .toList();
        TableCollector used = new TableCollector();
        used.add(view);
        return new Definition(
                ((SharedInput) plan).plan().root(),
                compiled.bindings(),
                types,
                meaningOf(used, session),
                !used.functions().isEmpty());
    }

    /** H2's own modification id will not do: every SET moves it. */
    private static String meaningOf(TableCollector used, SessionLocal session) {
        StringJoiner meaning = new StringJoiner("\n");
        for (Table table : used.tables()) {
            if (table instanceof TableView named) {
                meaning.add(named.getQuerySQL());
            }
            Arrays.stream(table.getColumns()).forEach(column -> meaning.add(column.getName() + " " + column.getType()));
        }
        // A function can be replaced under its name, and can ask who calls it.
        used.functions()
                .forEach(function -> meaning.add(
                        function.getModificationId() + " " + session.getUser().getName()));
        return meaning.toString();
    }
}
