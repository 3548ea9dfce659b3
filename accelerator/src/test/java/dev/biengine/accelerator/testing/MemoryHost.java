package dev.biengine.accelerator.testing;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;

import dev.biengine.accelerator.execution.Execution;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.host.RowFactory;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/** Builds plans over tables in memory and runs them on the test's thread. Its values are longs and strings. */
public final class MemoryHost implements Host {
    public static final int BATCH_ROWS = 16;

    private final PlanBuilder plans = new PlanBuilder();
    private final List<MemoryTable> tables = new ArrayList<>();
    private final List<HostValue> constants = new ArrayList<>();
    private final List<RowLimit> limits = new ArrayList<>();

    /** A statement that stays on the calling thread. */
    public static StatementContext statement(Cancellation cancellation) {
        return statement(MemoryGovernor.shared(), cancellation);
    }

    public static StatementContext statement(MemoryGovernor governor, Cancellation cancellation) {
        return new StatementContext(new Settings(MemoryTable.SEGMENT_ROWS, BATCH_ROWS, 1), governor, cancellation);
    }

    public static QueryMemory memory() {
        return statement(Cancellation.NEVER).newStage();
    }

    public static Resources resources(QueryMemory memory) {
        return new Resources(statement(Cancellation.NEVER), memory, false, false);
    }

    public PlanBuilder plans() {
        return plans;
    }

    public RelNode scan(MemoryTable table) {
        tables.add(table);
        return plans.table(
                tables.size() - 1, IntStream.range(0, table.width()).boxed().toList());
    }

    /** Compares a field with a long or a string. */
    public RexNode comparison(int field, SqlOperator operator, Object constant) {
        return comparison(plans.field(field), operator, constant);
    }

    public RexNode comparison(RexNode value, SqlOperator operator, Object constant) {
        return plans.condition(operator, value, literal(constant));
    }

    public RexNode literal(Object value) {
        constants.add(new HostValue(value instanceof Long ? BuiltInType.BIGINT : MemoryTable.TEXT, value));
        return plans.constant(constants.size() - 1);
    }

    /** A function of one field that has no kernel. */
    public RexNode call(ValueType type, UnaryOperator<Object> function, int field) {
        return call(type, arguments -> function.apply(arguments[0]), List.of(plans.field(field)));
    }

    public RexNode call(ValueType type, HostFunction function, List<RexNode> operands) {
        return plans.value(new ScalarOperator(ScalarFunction.BY_HOST, function.toString(), type, function), operands);
    }

    /** An aggregate that has a kernel; the host's own code for it fails. */
    public PlanBuilder.Measure measure(AggregateFunction.Kind kind, Integer... fields) {
        HostAggregate absent = new HostAggregate() {
            @Override
            public Object start() {
                throw new AssertionError("No kernel for " + kind);
            }

            @Override
            public void add(Object state, Object[] arguments) {
                start();
            }

            @Override
            public Object result(Object state) {
                return start();
            }
        };
        return new PlanBuilder.Measure(new AggregateFunction(kind, false, BuiltInType.BIGINT, absent), List.of(fields));
    }

    /** An inner join on two fields, which are numbered through both inputs. */
    public RelNode join(RelNode left, RelNode right, int leftField, int rightField) {
        return plans.filter(
                plans.crossJoin(left, right), plans.condition(EQUALS, plans.field(leftField), plans.field(rightField)));
    }

    public RelNode first(RelNode input, int rows, SortKey... keys) {
        limits.add(new RowLimit(0, rows, false));
        return plans.order(input, new Order(List.of(), List.of(keys), List.of(), limits.size() - 1, false));
    }

    public List<List<Object>> run(RelNode plan) {
        return run(plan, Cancellation.NEVER);
    }

    public List<List<Object>> run(RelNode plan, Cancellation cancellation) {
        return run(plan, statement(cancellation));
    }

    public List<List<Object>> run(RelNode plan, StatementContext statement) {
        RowFactory<List<Object>> rows = values -> Arrays.asList(values.clone());
        return Execution.run(Optimizer.optimize(plan), this, statement, rows).rows();
    }

    @Override
    public TableSnapshot table(int number) {
        return tables.get(number);
    }

    @Override
    public HostValue constant(int number) {
        return constants.get(number);
    }

    @Override
    public int compare(Object left, Object right) {
        return (left instanceof Long ? BuiltInType.BIGINT : MemoryTable.TEXT).compare(left, right);
    }

    @Override
    public boolean splitsInOrder(ValueType type, Object constant) {
        return true;
    }

    @Override
    public ValueType type(Kind kind) {
        return MemoryTable.TEXT;
    }

    @Override
    public HostFunction conversionTo(ValueType type) {
        return HostFunction.NONE;
    }

    @Override
    public ZoneId zone() {
        return ZoneOffset.UTC;
    }

    @Override
    public ZoneId zone(String name) {
        return ZoneId.of(name);
    }

    @Override
    public boolean remembersExpressions() {
        return true;
    }

    @Override
    public RowLimit limit(int number) {
        return limits.get(number);
    }
}
