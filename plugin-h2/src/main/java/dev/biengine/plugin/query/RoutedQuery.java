package dev.biengine.plugin.query;

import dev.biengine.plugin.state.StatementQuery;

/** A query whose executions may go to either engine. */
interface RoutedQuery extends StatementQuery {
    QueryRouter router();

    @Override
    default void markTopLevel() {
        router().markTopLevel();
    }
}
