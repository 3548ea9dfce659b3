package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.translate.CompiledQuery;
import dev.biengine.plugin.value.H2ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.table.TableView;
import org.h2.util.HasSQL;

/**
 * A materialized view's query, compiled for one session.
 *
 * @param meaning the same for two compilations only if the view, and all that it rests on, is defined alike
 */
record Definition(RelNode plan, Bindings bindings, List<ValueType> types, String meaning) {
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
        return new Definition(((SharedInput) plan).plan().root(), compiled.bindings(), types, meaningOf(compiled));
    }

    /** H2's own modification id will not do: every SET moves it. */
    private static String meaningOf(CompiledQuery compiled) {
        StringJoiner meaning = new StringJoiner("\n");
        compiled.views().forEach(view -> meaning.add(view.getQuerySQL()));
        Stream.concat(compiled.views().stream(), compiled.tables().stream())
                .flatMap(table -> Arrays.stream(table.getColumns()))
                .forEach(column -> meaning.add(column.getName() + " " + column.getType()));
        return meaning.toString();
    }
}
