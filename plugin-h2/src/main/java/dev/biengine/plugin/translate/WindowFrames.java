package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.Window.Bound;
import dev.biengine.accelerator.plan.Window.Exclusion;
import dev.biengine.accelerator.plan.Window.Frame;
import dev.biengine.accelerator.plan.Window.Side;
import dev.biengine.accelerator.plan.Window.Units;
import dev.biengine.plugin.host.Argument;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.QueryOrderBy;
import org.h2.expression.BinaryOperation;
import org.h2.expression.Expression;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.analysis.Window;
import org.h2.expression.analysis.WindowFrame;
import org.h2.expression.analysis.WindowFrameBound;
import org.h2.expression.analysis.WindowFrameBoundType;
import org.h2.result.SortOrder;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Translates window frames. */
final class WindowFrames {
    private static final Frame WHOLE_PARTITION =
            new Frame(Units.ROWS, Bound.UNBOUNDED, Bound.UNBOUNDED, Exclusion.NONE);

    private final Translation translation;
    private final Scope scope;
    private final Expressions expressions;
    private final Fields fields;

    WindowFrames(Translation translation, Scope scope, Fields fields) {
        this.translation = translation;
        this.scope = scope;
        this.fields = fields;
        expressions = new Expressions(translation, scope);
    }

    /** H2 feeds an aggregate such a frame from its end only in the partitions where the offset does not vary. */
    static boolean isReadEitherWayByH2(DataAnalysisOperation operation, Frame frame) {
        WindowFrame written = operation.getOverCondition().getWindowFrame();
        return written != null
                && written.getStarting().isVariable()
                && frame.end().side() == Side.UNBOUNDED
                && frame.exclusion() == Exclusion.NONE;
    }

    Frame of(DataAnalysisOperation operation) {
        Window window = operation.getOverCondition();
        WindowFrame frame = window.getWindowFrame();
        if (operation.isAggregate() && !window.isOrdered()) {
            return WHOLE_PARTITION;
        }
        if (frame == null) {
            return Frame.DEFAULT;
        }
        Units units = Units.valueOf(frame.getUnits().name());
        Exclusion exclusion = switch (frame.getExclusion()) {
            case EXCLUDE_NO_OTHERS -> Exclusion.NONE;
            case EXCLUDE_CURRENT_ROW -> Exclusion.CURRENT_ROW;
            case EXCLUDE_GROUP -> Exclusion.GROUP;
            case EXCLUDE_TIES -> Exclusion.TIES;
        };
        if (window.getOrderBy() == null
                && (units != Units.ROWS || exclusion == Exclusion.GROUP || exclusion == Exclusion.TIES)) {
            throw DeclinedException.unsupported("A frame of peers in a window without ORDER BY");
        }
        return new Frame(
                units,
                bound(frame.getStarting(), units, window),
                bound(frame.getFollowing(), units, window),
                exclusion);
    }

    private Bound bound(@Nullable WindowFrameBound bound, Units units, Window window) {
        if (bound == null || bound.getType() == WindowFrameBoundType.CURRENT_ROW) {
            return Bound.CURRENT_ROW;
        }
        if (!bound.isParameterized()) {
            return Bound.UNBOUNDED;
        }
        Side side = Side.valueOf(bound.getType().name());
        RexNode value = units == Units.RANGE
                ? boundary(window.getOrderBy().get(0), bound.getValue(), side)
                : expressions.converted(bound.getValue(), TypeInfo.TYPE_INTEGER);
        return new Bound(side, fields.placeOf(value));
    }

    /** The sort key's value at a distance from the current row's. */
    private RexNode boundary(QueryOrderBy order, Expression offset, Side side) {
        TypeInfo type = order.expression.getType();
        int valueType = type.getValueType();
        boolean measurable = DataType.isNumericType(valueType)
                || DataType.isDateTimeType(valueType)
                || DataType.isIntervalType(valueType);
        if (!measurable || !translation.constants.isConstant(offset)) {
            throw DeclinedException.unsupported(
                    "A RANGE frame whose offset varies, or whose key is no number or time,");
        }
        Argument key = new Argument(type, 0);
        scope.bind(key, expressions.value(order.expression));
        Argument distance = new Argument(offset.getType(), 1);
        scope.bind(distance, translation.plans.constant(translation.constants.notNegative(offset)));
        boolean adds = (side == Side.FOLLOWING) == ((order.sortType & SortOrder.DESCENDING) == 0);
        Expression sum = new BinaryOperation(
                        adds ? BinaryOperation.OpType.PLUS : BinaryOperation.OpType.MINUS, key, distance)
                .optimize(translation.session);
        return expressions.converted(sum, TypeInfo.getTypeInfo(valueType));
    }
}
