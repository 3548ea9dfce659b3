package dev.biengine.accelerator.compile;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.CodeLookup;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.storage.dictionary.CodeTable;
import dev.biengine.accelerator.storage.dictionary.DerivedTables;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a costly function's result for each entry of a cached dictionary, and computes it only for new entries after that.
 * If it fails for an entry, nothing is kept, so that only a query which uses that entry meets the error.
 */
final class RememberedExpressions {

    /** A query that reads a smaller part of a column leaves the work to another. */
    private static final int MAX_ENTRIES_PER_ROW = 16;

    /** Marks a function that has failed for some entry. */
    private record Failed(DerivedTables.Remembered expression) {}

    private RememberedExpressions() {}

    /** Null unless this is a call on a cached column and constants, which is remembered or now can be. */
    static @Nullable Expression tryToUse(Call call) {
        Expression codes = call.operand(0);
        Pipeline rows = call.site().pipeline();
        if (!call.site().host().remembersExpressions()
                || !(codes.domain().codec() instanceof Codec.Coded coded
                        && coded.dictionary() instanceof CachedDictionary source)
                || source.size() < call.resources().batchRows()
                || !call.operands().stream().skip(1).allMatch(Constant.class::isInstance)) {
            return null;
        }
        DerivedTables.Remembered key = keyOf(call);
        double wanted = rows.isBareScan() ? (double) rows.sourceRows() : rows.estimatedRows();
        if (source.derived().has(new Failed(key))
                || (!source.derived().has(key) && wanted * MAX_ENTRIES_PER_ROW < source.size())) {
            return null;
        }
        StatementContext statement = call.resources().statement();
        QueryMemory memory = call.resources().memory();
        try {
            CodeTable table = source.derived()
                    .get(
                            key,
                            known -> known.size() > codes.domain().max(),
                            known -> extend(call, source, known),
                            statement,
                            memory);
            return CodeLookup.ofResults(call.type(), codes, table, memory);
        } catch (DeclinedException | ReservationFullException cannotBeKept) {
            source.derived()
                    .get(
                            new Failed(key),
                            known -> true,
                            known -> new CodeTable.Contents(new int[0], 0, null),
                            statement,
                            memory);
            return null;
        }
    }

    private static DerivedTables.Remembered keyOf(Call call) {
        List<String> constants = new ArrayList<>();
        for (Expression operand : call.operands().subList(1, call.size())) {
            Object value = ((Constant) operand).value();
            ValueType type = operand.domain().type();
            constants.add(value == null ? "" : type.kind() + ":" + type.toText(value));
        }
        String signature = call.host().name();
        return new DerivedTables.Remembered(
                signature.replaceAll("\\$[1-9]\\d*", "?"), signature + call.definition(), constants);
    }

    private static CodeTable.Contents extend(Call call, CachedDictionary source, @Nullable CodeTable known) {
        Resources resources = call.resources();
        CachedDictionary results = known == null
                ? source.derived().newResults(call.type(), call.type().layout(), resources.memory())
                : requireNonNull(known.results());
        int first = known == null ? 0 : known.size();
        int size = source.size();
        try (QueryMemory memory = resources.statement().newStage()) {
            memory.reserve((long) Integer.BYTES * size);
            int[] codes = CodeTable.toArray(known, size);
            Pipeline entries = Pipeline.over(size - first, resources.in(memory)).withEstimate(0);
            Expression code = Linear.of(new RowNumber(size - first), 1, first);
            List<Expression> operands = new ArrayList<>(call.operands());
            operands.set(0, Retyped.of(code, call.operand(0).domain().type(), new Codec.Coded(source)));
            Site site = new Site(call.site().host(), entries);
            Expression bytes =
                    ByteValues.of(new Call(call.definition(), call.type(), call.host(), operands, site).compile());
            entries.run(List.of(code, bytes), () -> frame -> {
                Vector spans = frame.get(bytes);
                long[] found = new long[frame.count()];
                results.findOrAdd(frame.arena(), spans.values(), spans.nulls(), found.length, found);
                results.growAhead(resources.statement()::checkCancelled);
                long[] entry = frame.get(code).values();
                for (int i = 0; i < found.length; i++) {
                    codes[(int) entry[i]] = spans.isNull(i) ? Dictionary.ABSENT : (int) found[i];
                }
            });
            return new CodeTable.Contents(codes, 0, results);
        }
    }
}
