package dev.biengine.plugin.state;

/** A query that reports to its session's {@linkplain SessionState#runningJob job} whenever it executes. */
public interface StatementQuery {
    /**
     * Says that this query is a whole statement, not a part of one. It is called after parsing and before {@code
     * prepare()}; in RUNSCRIPT, only after that but before the execution. It may be called twice.
     */
    void markTopLevel();
}
