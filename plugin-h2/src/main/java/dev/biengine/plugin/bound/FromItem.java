package dev.biengine.plugin.bound;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;

/**
 * An item of FROM, as it stood before H2's planner moved anything.
 *
 * @param nested the items in parentheses that this one stands for; empty if it is a table
 * @param outer whether it is left joined to the items before it
 */
public record FromItem(
        TableFilter filter,
        List<FromItem> nested,
        boolean outer,
        @Nullable Expression on) {
    /** The item that starts at a filter, and those that are joined to it. Types their conditions, as H2 would later. */
    static List<FromItem> chain(TableFilter first, SessionLocal session) {
        List<FromItem> items = new ArrayList<>();
        for (TableFilter filter = first; filter != null; filter = filter.getJoin()) {
            Expression on = filter.getJoinCondition();
            if (on != null) {
                on = on.optimizeCondition(session);
                filter.removeJoinCondition();
            }
            if (on != null) {
                filter.addFilterCondition(on, true);
            }
            TableFilter nested = filter.getNestedJoin();
            items.add(new FromItem(
                    filter, nested == null ? List.of() : chain(nested, session), filter.isJoinOuter(), on));
        }
        return items;
    }

    /** This item and all within it. */
    Stream<FromItem> flatten() {
        return Stream.concat(Stream.of(this), nested.stream().flatMap(FromItem::flatten));
    }
}
