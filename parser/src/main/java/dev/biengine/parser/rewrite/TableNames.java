package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.lexer.DottedName;
import dev.biengine.parser.statement.ObjectName;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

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
    private static final Set<String> OTHER_KINDS = Set.of("USER", "ROLE", "COLUMN", "CONSTRAINT");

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
            } else if (name.isPath(google, catalog) && standsForTable(name)) {
                rewritePath(name);
                found = true;
            }
        }
        return found;
    }

    private boolean standsForTable(DottedName name) {
        int before = name.first() - 1;
        return tokens.is(before, "REFERENCES")
                || (outline.isAmongTables(name.first()) && !tokens.is(before, "AS") && !namesOtherThing(name.first()));
    }

    /** Outside its queries, a statement also names users, roles, columns and constraints, which may have dots. */
    private boolean namesOtherThing(int index) {
        if (!outline.isTarget(index)) {
            return false;
        }
        if (tokens.is(0, "GRANT") || tokens.is(0, "REVOKE")) {
            return !follows("ON", index) || follows("TO", index) || follows("FROM", index);
        }
        if (tokens.is(0, "ALTER") && tokens.is(1, "TABLE")) {
            boolean isNewName =
                    tokens.is(index - 2, "RENAME") && tokens.is(index - 1, "TO") && !follows("COLUMN", index);
            return index != (tokens.is(2, "IF") ? 4 : 2) && !isNewName;
        }
        return tokens.isAny(tokens.is(0, "COMMENT") ? 2 : 1, OTHER_KINDS) || tokens.is(index - 1, "AUTHORIZATION");
    }

    private boolean follows(String keyword, int index) {
        return new Span(0, index).indexes().anyMatch(at -> tokens.is(at, keyword));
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
