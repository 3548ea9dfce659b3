package dev.biengine.plugin.safety;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.h2.engine.Right;
import org.h2.engine.User;
import org.h2.schema.Schema;
import org.h2.schema.SchemaObject;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.h2.util.HasSQL;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a view would read if it were compiled now, without compiling it, which can run its author's code. H2's
 * own list is of the day when the view was made, though names can pass to other tables. The view's stored text has every
 * name in full, so searching it misses none.
 */
public final class ViewSources {
    private ViewSources() {}

    /** The view itself, and the tables and views at any depth below it. A literal that spells a name counts too. */
    public static List<Table> of(TableView view) {
        List<Map.Entry<String, Table>> catalog = view.getSchema().getDatabase().getAllSchemasNoMeta().stream()
                .flatMap(ViewSources::names)
                .toList();
        List<Table> sources = new ArrayList<>(List.of(view));
        Set<Table> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(view);
        for (int i = 0; i < sources.size(); i++) {
            String text = sources.get(i) instanceof TableView source ? source.getQuerySQL() : null;
            for (Map.Entry<String, Table> named : catalog) {
                if (text != null && text.contains(named.getKey()) && seen.add(named.getValue())) {
                    sources.add(named.getValue());
                }
            }
        }
        return sources;
    }

    /** Whether a user may read all the tables below a view, so that it hides no rows from them. */
    public static boolean areReadable(TableView view, User user) {
        return user.isAdmin()
                || of(view).stream()
                        .allMatch(source -> source instanceof TableView || user.hasTableRight(source, Right.SELECT));
    }

    private static Stream<Map.Entry<String, Table>> names(Schema schema) {
        return Stream.concat(
                schema.getAllTablesAndViews(null).stream().flatMap(table -> name(table, table)),
                schema.getAllSynonyms().stream().flatMap(synonym -> name(synonym, synonym.getSynonymFor())));
    }

    /** What is being dropped has no name. */
    private static Stream<Map.Entry<String, Table>> name(SchemaObject object, @Nullable Table table) {
        return object.isValid() && table != null
                ? Stream.of(Map.entry(object.getSQL(HasSQL.DEFAULT_SQL_FLAGS), table))
                : Stream.empty();
    }
}
