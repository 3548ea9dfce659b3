package dev.biengine.plugin.choice;

import dev.biengine.plugin.choice.Footprint.Input;
import java.util.List;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.table.Column;
import org.h2.table.Table;
import org.h2.value.DataType;

/**
 * What the accelerator is expected to spend on one execution.
 *
 * @param runNanos with a warm cache
 * @param loadNanos to read from H2 what is not cached
 * @param coldest the table that takes the longest to load
 */
record AcceleratorEstimate(double runNanos, double loadNanos, Table coldest) {
    static final double COMPILE_NANOS = 500_000;
    static final double START_NANOS = 100_000;

    private static final double SCAN_NANOS = 1;
    /** For each row of the tables that a join builds on, taken to be all but the largest. */
    private static final double BUILD_NANOS = 5;
    /** H2's rows hold their values ready, and ours must be made. */
    private static final double RESULT_VALUE_NANOS = 60;

    private static final double LOAD_NANOS = 100;
    /** For a text that is new to its column's dictionary. */
    private static final double NEW_TEXT_NANOS = 150;

    /** {@code inputs} is not empty. */
    static AcceleratorEstimate of(
            SessionLocal session, List<Input> inputs, double resultValues, Experience.Residency cache) {
        double rows = 0;
        double largest = 0;
        double unloaded = 0;
        double mostUnloaded = 0;
        Table coldest = inputs.get(0).table();
        for (Input input : inputs) {
            double size = (double) input.table().getRowCountApproximation(session);
            double missing = size
                    * loadNanosPerRow(input)
                    * (1 - cache.share(input.table(), input.columns().stream().toArray()));
            rows += size;
            largest = Math.max(largest, size);
            unloaded += missing;
            if (missing > mostUnloaded) {
                mostUnloaded = missing;
                coldest = input.table();
            }
        }
        double run =
                START_NANOS + largest * SCAN_NANOS + (rows - largest) * BUILD_NANOS + resultValues * RESULT_VALUE_NANOS;
        return new AcceleratorEstimate(run, unloaded, coldest);
    }

    private static double loadNanosPerRow(Input input) {
        Column[] columns = input.table().getColumns();
        long mostlyUniqueTexts = input.columns().stream()
                .mapToObj(column -> columns[column])
                .filter(column ->
                        DataType.isCharacterStringType(column.getType().getValueType())
                                && column.getSelectivity() > Constants.SELECTIVITY_DEFAULT)
                .count();
        return LOAD_NANOS + mostlyUniqueTexts * NEW_TEXT_NANOS;
    }
}
