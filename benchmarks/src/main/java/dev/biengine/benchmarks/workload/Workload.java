package dev.biengine.benchmarks.workload;

import dev.biengine.tools.answer.Tolerance;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Tables, and queries on them that H2 and DuckDB both read. */
public interface Workload {
    List<Query> queries() throws IOException;

    /** The tables whose names pass the test. */
    List<Table> tables(Predicate<String> wanted) throws IOException;

    /** The statements that give H2 the other constraints among these tables, once they have their indexes. */
    default List<String> constraints(List<Table> tables) {
        return List.of();
    }

    /** How closely the answers must agree with H2's. */
    default Tolerance tolerance() {
        return Tolerance.EXACT;
    }
}
