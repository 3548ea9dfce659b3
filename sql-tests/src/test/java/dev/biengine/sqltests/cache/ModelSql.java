package dev.biengine.sqltests.cache;

import java.util.List;
import java.util.Random;

/** The statements of a model check. Each {@code ?} in one stands for the same random key. */
record ModelSql(int rows) {
    /** Keeps a query with H2, and every row in it. */
    static final String IN_H2 = "ROWNUM() > 0";

    static final String ANYWHERE = "'under test' IS NOT NULL";

    /** What follows SELECT, with a place for one of the two conditions above. */
    private static final List<String> QUERIES = List.of(
            "id, dim, v, s, f FROM fact WHERE %s",
            "id, s, f FROM fact WHERE v >= ? AND %s",
            "COUNT(*), MIN(v), MAX(f), COUNT(s) FROM fact WHERE id BETWEEN ? AND ? + 200 AND %s",
            "COUNT(*) FROM fact WHERE %s",
            "id, v FROM fact WHERE (s = 'n' || ? OR s LIKE 'u1%%') AND %s",
            "s, COUNT(*), SUM(v), COUNT(DISTINCT dim) FROM fact WHERE %s GROUP BY s",
            "dim, MAX(s), MIN(f) FROM fact WHERE v IS NULL OR %s GROUP BY dim",
            "name, MIN(s), SUM(v) FROM fact JOIN dim ON dim.id = fact.dim WHERE %s GROUP BY name",
            "fact.id, name FROM fact LEFT JOIN dim ON dim.id = fact.dim WHERE v > 100 AND %s",
            "id, RANK() OVER (PARTITION BY dim ORDER BY s, v) FROM fact WHERE %s",
            "id, account, at, local_at, took, amount, note, doc, tags FROM event WHERE %s",
            "label, COUNT(*), SUM(amount), MAX(at) FROM event JOIN account ON account.uid = account WHERE %s GROUP BY label",
            "event.id, label FROM account LEFT JOIN event ON account.uid = account WHERE %s",
            "(doc).\"kind\", COUNT(*), MIN(note), MAX(took) FROM event WHERE %s GROUP BY (doc).\"kind\"",
            "id, ((doc).\"path\")[2], REGEXP_SUBSTR(note, '[0-9]+'), tags[1] FROM event WHERE ARRAY_CONTAINS(tags, 2) AND %s",
            "id, RANK() OVER (ORDER BY note), RANK() OVER (ORDER BY local_at, amount) FROM event WHERE %s",
            "id, UPPER(note), local_at - at FROM event WHERE CAST(at AS DATE) > DATE '2024-03-01' + ? / 24 AND %s");

    /** An account's UUID, by its number. */
    private static final String UID = "CAST(HASH('MD5', CAST(%s AS VARCHAR)) AS UUID)";

    /** The rows of events whose keys are the X of a range. */
    private static final String EVENTS = """
            SELECT x, %s, TIMESTAMP WITH TIME ZONE '2024-03-01 00:00:00Z' + x * INTERVAL '1' HOUR,
              DATEADD(MINUTE, x / 2, TIMESTAMP WITH TIME ZONE '2024-03-01 00:00:00Z') AT TIME ZONE (MOD(x, 5) * INTERVAL '1' HOUR),
              x * INTERVAL '61.5' SECOND, x / 7.0, 'note ' || x,
              JSON_OBJECT('kind': MOD(x, 4), 'path': JSON_ARRAY(1, x)), ARRAY[MOD(x, 3), MOD(x, 5)]
            """.formatted(UID.formatted("MOD(x, 90)"));

    private static final String OWN = " AND MOD(id - ?, 8) = 0";
    /**
     * Each session writes every eighth key, so all share leaves and none waits for a row. After deadlocks, H2's own
     * writes can fail with a general error, or spin for ever.
     */
    private static final List<String> WRITES = List.of(
            "MERGE INTO fact(id, dim, v, s) KEY(id) VALUES (?, MOD(?, 11), NULLIF(MOD(?, 3), 0), 'n' || ?)",
            "MERGE INTO fact(id, dim, v, s, f) KEY(id) SELECT x, 3, x, 'm' || x, 1 FROM SYSTEM_RANGE(?, ? + 400, 8)",
            "UPDATE fact SET v = v + 1, s = 'u' || MOD(v, 50) WHERE id BETWEEN ? AND ? + 70" + OWN,
            "UPDATE fact SET v = -? * 1000, s = NULL WHERE id = ?",
            "UPDATE fact SET f = f / CASE WHEN MOD(?, 21) = 0 THEN 3 ELSE 10 END WHERE id = ?",
            "UPDATE fact SET id = id + 8 WHERE id = ?",
            "DELETE FROM fact WHERE id = ?",
            "DELETE FROM fact WHERE id BETWEEN ? AND ? + 400" + OWN,
            "UPDATE dim SET name = 'd' || ? WHERE id = MOD(?, 8)",
            "MERGE INTO event KEY(id) " + EVENTS + "FROM SYSTEM_RANGE(?, ? + 16, 8)",
            "UPDATE event SET note = 'édit ' || ? || id, doc = JSON_OBJECT('kind': 'k' || ?), account = "
                    + UID.formatted("MOD(id + ?, 120)") + " WHERE id BETWEEN ? AND ? + 70" + OWN,
            "UPDATE event SET at = at AT TIME ZONE '+05:45', amount = amount * 1000, tags = NULL WHERE id = ? AND amount < 1E9",
            "DELETE FROM event WHERE id BETWEEN ? AND ? + 30" + OWN,
            "MERGE INTO account KEY(id) VALUES (MOD(?, 120), " + UID.formatted("MOD(?, 120)") + ", 'a' || MOD(?, 7))",
            "DELETE FROM account WHERE id = MOD(?, 120)");

    String create() {
        return "CREATE TABLE dim(id INT PRIMARY KEY, name VARCHAR(9)) AS SELECT x, 'd' FROM SYSTEM_RANGE(0, 8);"
                + "CREATE TABLE account(id INT PRIMARY KEY, uid UUID, label VARCHAR) AS SELECT x, "
                + UID.formatted("x") + ", 'a' FROM SYSTEM_RANGE(0, 70);"
                + """
                CREATE TABLE event(id INT PRIMARY KEY, account UUID, at TIMESTAMP WITH TIME ZONE,
                  local_at TIMESTAMP WITH TIME ZONE, took INTERVAL DAY(9) TO SECOND, amount NUMERIC(38, 20), note VARCHAR,
                  doc JSON, tags INT ARRAY) AS
                """
                + EVENTS + "FROM SYSTEM_RANGE(1, " + rows / 5 + ");"
                + createFact();
    }

    String query(Random random) {
        return withKey(pick(random, QUERIES), random.nextInt(4) * rows / 3);
    }

    String write(Random random, int session) {
        return withKey(pick(random, WRITES), random.nextInt(rows / 6) * 8 + session);
    }

    String schemaChange(Random random) {
        return pick(
                random,
                List.of(
                        "TRUNCATE TABLE fact;" + fillFact(),
                        "DROP TABLE fact;" + createFact(),
                        "ALTER TABLE fact ALTER v BIGINT",
                        "ALTER TABLE fact ALTER v NUMERIC(15, 2)",
                        "ALTER TABLE fact ALTER s VARCHAR(20)",
                        "ALTER TABLE fact ADD extra INT DEFAULT 1 BEFORE dim; ALTER TABLE fact DROP extra",
                        "CREATE INDEX IF NOT EXISTS by_dim ON fact(dim)",
                        "ALTER TABLE fact RENAME TO other; ALTER TABLE other RENAME TO fact"));
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String createFact() {
        return "CREATE TABLE fact(id INT PRIMARY KEY, dim INT, v INT, s VARCHAR(9), f DOUBLE);" + fillFact();
    }

    private String fillFact() {
        return "INSERT INTO fact SELECT x, MOD(x, 9), x, 's' || MOD(x, 5), MOD(x, 700) FROM SYSTEM_RANGE(1, " + rows
                + ")";
    }

    private static String withKey(String sql, int key) {
        return sql.replace("?", Integer.toString(key));
    }
}
