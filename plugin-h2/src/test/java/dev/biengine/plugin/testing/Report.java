package dev.biengine.plugin.testing;

import java.util.List;

/** One small report, and what proves that BI Engine handled it. */
public final class Report {
    public static final String CREATE_TABLE =
            "CREATE TABLE sales(region INT, amount INT) AS SELECT MOD(x, 2), x FROM SYSTEM_RANGE(1, 100) r(x)";
    public static final String ALWAYS = "SET BI_ENGINE ALWAYS";
    public static final String QUERY = "SELECT region, SUM(amount) FROM sales GROUP BY region";
    public static final String MODE = "SELECT 'mode ' || bi_engine_statistics.bi_engine_mode"
            + " FROM `region-us`.INFORMATION_SCHEMA.JOBS WHERE state = 'DONE' AND query LIKE '%GROUP BY region'";

    public static final String ACCELERATED = "mode FULL";
    /** The rows of {@link #QUERY}, then of {@link #MODE}. */
    public static final List<String> OUTPUT = List.of("0|2550", "1|2500", ACCELERATED);

    private Report() {}

    /** From an empty database to {@link #OUTPUT}. */
    public static String[] statements() {
        return new String[] {CREATE_TABLE, TestConnection.RESERVE, ALWAYS, QUERY, MODE};
    }
}
