package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.plugin.safety.Safety;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.h2.table.Table;
import org.h2.table.TableView;

/**
 * What a plan's numbers stand for.
 *
 * @param constants each evaluates one constant as it is now
 * @param limits each evaluates one OFFSET and FETCH, given the statement's own limit on rows or 0
 * @param views the materialized views that the query names, by the numbers of their subplans
 * @param safety that of the whole query, with its views
 * @param literals the numbers of the constants that are mere literals or parameters
 */
public record Bindings(
        List<Table> tables,
        List<Supplier<HostValue>> constants,
        List<LongFunction<RowLimit>> limits,
        Map<Integer, TableView> views,
        Safety safety,
        Set<Integer> literals) {}
