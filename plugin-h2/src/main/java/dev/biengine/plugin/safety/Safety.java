package dev.biengine.plugin.safety;

/** What the plugin may do with a piece of SQL. Each level includes those before it; {@link SafeList} assigns them. */
public enum Safety {
    /** Nothing: only H2 may evaluate it, since it can show how often and in what order that happens. */
    NONE,

    /** Run it for the statement that names it, in that statement's session. */
    RUN,

    /** Also keep its result, and evaluate it early or once more: for an estimate, for EXPLAIN, or in the background. */
    REUSE,

    /** Also evaluate it in the session of a user who has not named it. */
    UNASKED;

    public boolean allows(Safety use) {
        return compareTo(use) >= 0;
    }

    /** What holds for two pieces together. */
    public Safety and(Safety other) {
        return allows(other) ? other : this;
    }
}
