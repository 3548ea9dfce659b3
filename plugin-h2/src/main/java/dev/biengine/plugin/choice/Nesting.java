package dev.biengine.plugin.choice;

/** A SELECT that knows whether another was parsed inside it, which spares look-ups a search for subqueries. */
public interface Nesting {
    boolean mayHaveSubqueries();
}
