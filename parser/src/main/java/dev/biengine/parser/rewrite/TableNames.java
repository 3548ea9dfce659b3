package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.lexer.DottedName;
import dev.biengine.parser.statement.ObjectName;
import java.util.Objects;
import java.util.Optional;

/**
 * Replaces BigQuery's paths with H2's names.
 *
 * <pre>
 * `my-project.shop.sales`               becomes   "SHOP"."SALES"
 * `region-us`.INFORMATION_SCHEMA.JOBS   becomes   INFORMATION_SCHEMA.JOBS
 * </pre>
 */
final class TableNames {
    private static final int MAX_WILDCARDS = 100;

    private final TokenEditor tokens;
    private final QueryOutline outline;
    private final Catalog catalog;
    private final boolean google;
    private int wildcards;

    TableNames(TokenEditor tokens, QueryOutline outline, Catalog catalog, boolean google) {
        this.tokens = tokens;
        this.outline = outline;
        this.catalog = catalog;
        this.google = google;
    }

    /** Returns whether there was a path. */
    boolean rewrite() {
        boolean found = false;
        for (DottedName name : DottedName.findAll(tokens.all())) {
            Optional<String> view = google ? name.regionView() : Optional.empty();
            if (view.isPresent()) {
                replace(name, "INFORMATION_SCHEMA." + view.get());
            } else if (standsForTable(name) && name.isPath(google, catalog)) {
                rewritePath(name);
                found = true;
            }
        }
        return found;
    }

    private boolean standsForTable(DottedName name) {
        int before = name.first() - 1;
        return tokens.is(before, "REFERENCES") || (outline.isAmongTables(name.first()) && !tokens.is(before, "AS"));
    }

    private void rewritePath(DottedName path) {
        int before = path.first() - 1;
        if (tokens.get(path.last()).text().endsWith("*`")) {
            if (++wildcards > MAX_WILDCARDS) {
                throw path.refused("A statement may have " + MAX_WILDCARDS + " wildcard tables at most");
            }
            new WildcardTables(tokens, outline, catalog).rewrite(path);
            return;
        }
        if (tokens.is(1, "SCHEMA") && path.parts().size() == 2) {
            path.checkWritable(2, catalog);
            replace(
                    path,
                    ObjectName.quote(Objects.requireNonNull(
                            catalog.resolve(path.parts().get(1), "").schema())));
            return;
        }
        if (outline.isTarget(path.first()) && !tokens.is(before, "USING") && !tokens.is(0, "TABLE")) {
            path.checkWritable(3, catalog);
        }
        replace(path, path.table(catalog).sql());
    }

    private void replace(DottedName name, String sql) {
        tokens.replace(name.first(), name.last(), " " + sql + " ");
    }
}
