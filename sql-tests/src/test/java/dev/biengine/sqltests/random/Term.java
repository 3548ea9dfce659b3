package dev.biengine.sqltests.random;

/** An expression or column reference, as text. */
record Term(String sql, Family family) {
    @Override
    public String toString() {
        return sql;
    }
}
