package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.ExpressionList;
import org.h2.expression.Parameter;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionInArray;
import org.h2.message.DbException;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.h2.value.ValueRow;

/**
 * The {@link Deviations} of conditions that H2 may look up in an index. For IN and = ANY it first converts each value to
 * the column's type, and it looks up any column of a view or a derived table in that way, indexed or not.
 */
final class IndexLookups {
    private final SessionLocal session;
    private final Constants constants;
    private final List<Runnable> valueChecks = new ArrayList<>();

    IndexLookups(SessionLocal session, Constants constants) {
        this.session = session;
        this.constants = constants;
    }

    /** The checks of parameters and their like, which each execution must pass. */
    List<Runnable> valueChecks() {
        return valueChecks;
    }

    /** H2 searches an index for a parameter of any type, and for any ENUM, as if these had the index's order. */
    void checkComparison(Expression tested, Expression other) {
        if (!(tested instanceof ExpressionColumn reference)) {
            return;
        }
        TypeInfo key = tested.getType();
        if (other instanceof Parameter && isText(key) && IndexedColumns.isIndexed(reference)) {
            checkValue(other, value -> checkOrder(key, value));
        } else if (isOtherEnum(key, other.getType()) && IndexedColumns.isIndexed(reference)) {
            throw otherOrder();
        }
    }

    void checkList(Expression predicate) {
        if (ExpressionAccess.isNegated(predicate) || predicate.isWhenConditionOperand()) {
            return;
        }
        List<Expression> operands = Trees.children(predicate);
        Expression tested = operands.get(0);
        List<Expression> items = operands.subList(1, operands.size());
        Column column = IndexedColumns.lookedUp(tested);
        checkSorting(tested);
        if (column != null) {
            items.forEach(item -> checkItem(column, item));
        } else if (tested instanceof ExpressionList row && !row.isArray()) {
            checkRows(Trees.children(row), items);
        }
    }

    void checkArray(ConditionInArray predicate) {
        List<Expression> operands = Trees.children(predicate);
        Column column = ExpressionAccess.isEqualToAny(predicate) && !predicate.isWhenConditionOperand()
                ? IndexedColumns.lookedUp(operands.get(0))
                : null;
        if (column == null) {
            return;
        }
        checkSorting(operands.get(0));
        Expression array = operands.get(1);
        // H2 converts the elements of these before it drops their duplicates, and those of other arrays afterwards.
        boolean isList = array.isConstant() || array instanceof Parameter;
        if (constants.isConstant(array)) {
            checkValue(array, value -> {
                for (Value element : value.convertToAnyArray(session).getList()) {
                    checkOrder(column.getType(), element);
                    checkKey(column, element);
                    if (!isList) {
                        checkFoundOnce(column.getType(), element.getType());
                    }
                }
            });
        } else if (array.getType().getExtTypeInfo() instanceof TypeInfo element) {
            checkPadding(column.getType(), element);
            checkFoundOnce(column.getType(), element);
        }
    }

    void checkQuantified(ExpressionAccess.Quantified predicate, Query subquery) {
        if (predicate.not()
                || predicate.compareType() != Comparison.EQUAL
                || !(predicate.left() instanceof ExpressionColumn reference)) {
            return;
        }
        if (predicate.all()) {
            // H2 looks for the subquery's values, and so finds nothing where there are none.
            throw DeclinedException.unsupported("A column's comparison with = ALL");
        }
        if (IndexedColumns.lookedUp(reference) != null
                && DataType.hasTotalOrdering(reference.getType().getValueType())) {
            checkFoundOnce(reference.getType(), subquery.getExpressions().get(0).getType());
        }
        checkSorting(reference);
        SortOrder sort = QueryAccess.sort(subquery);
        if (ReleaseAccess.takesSubqueryOrderForIndexOrder()
                && subquery.isStandardDistinct()
                && sort != null
                && sort.getQueryColumnIndexes()[0] != 0
                && IndexedColumns.isIndexed(reference)) {
            throw DeclinedException.unsupported("An indexed column IN a subquery that is ordered by something else");
        }
    }

    /** H2 changes to the index that suits ORDER BY, and skips the sort, but looks the values up in their own order. */
    private static void checkSorting(Expression tested) {
        if (tested instanceof ExpressionList row) {
            Trees.children(row).forEach(IndexLookups::checkSorting);
        } else if (ReleaseAccess.looksUpValuesInTheirOwnOrder()
                && tested instanceof ExpressionColumn column
                && IndexedColumns.leadsOpposedIndexes(column)
                && column.getTableFilter().getSelect().hasOrder()) {
            throw DeclinedException.unsupported(
                    "On this release of H2, ORDER BY with IN on a column that is indexed in two directions");
        }
    }

    private void checkItem(Column column, Expression item) {
        if (!constants.isConstant(item)) {
            checkPadding(column.getType(), item.getType());
            return;
        }
        checkValue(item, value -> {
            if (item instanceof Parameter) {
                checkOrder(column.getType(), value);
            }
            checkKey(column, value);
        });
    }

    private void checkRows(List<Expression> fields, List<Expression> rows) {
        if (ReleaseAccess.looksUpRowsInEveryTable() && !fields.stream().allMatch(IndexLookups::isColumnOfOnlyTable)) {
            throw DeclinedException.unsupported("On this release of H2, IN with a row in a join or of computed fields");
        }
        for (int i = 0; i < fields.size(); i++) {
            Column column = IndexedColumns.lookedUp(fields.get(i));
            if (column != null) {
                checkField(column, i, rows);
            }
        }
    }

    private void checkField(Column column, int field, List<Expression> rows) {
        for (Expression row : rows) {
            if (row instanceof ExpressionList) {
                checkItem(column, row.getSubexpression(field));
            } else if (constants.isConstant(row)) {
                checkValue(row, value -> {
                    if (!(value instanceof ValueRow fields)) {
                        throw noKey();
                    }
                    checkKey(column, fields.getList()[field]);
                });
            }
        }
    }

    private void checkValue(Expression constant, Consumer<Value> check) {
        if (constant.isConstant()) {
            check.accept(constant.getValue(session));
        } else {
            valueChecks.add(() -> check.accept(constant.getValue(session)));
        }
    }

    private void checkKey(Column column, Value value) {
        checkPadding(column.getType(), value.getType());
        try {
            column.convert(session, value);
        } catch (DbException e) {
            throw noKey();
        }
    }

    /** As a number, '01' equals 1, and '10' follows '9'. */
    private static void checkOrder(TypeInfo key, Value value) {
        if (isText(key)
                && !(value instanceof ValueNull)
                && !TypeInfo.haveSameOrdering(key, TypeInfo.getHigherType(key, value.getType()))) {
            throw otherOrder();
        }
    }

    /** A CHAR equals texts with any trailing spaces, but is looked up as the one without. */
    private static void checkPadding(TypeInfo key, TypeInfo sought) {
        if (key.getValueType() == Value.VARCHAR && sought.getValueType() == Value.CHAR) {
            throw otherOrder();
        }
    }

    /** H2 returns a row as often as it finds it. */
    private static void checkFoundOnce(TypeInfo key, TypeInfo sought) {
        if (mayShareKey(key.getValueType(), sought)) {
            throw DeclinedException.unsupported("An indexed column IN a subquery or an array of a finer type");
        }
    }

    private static boolean mayShareKey(int key, TypeInfo values) {
        int sought = values.getValueType();
        if (key == sought || sought == Value.NULL) {
            return false;
        }
        if (!DataType.isNumericType(key) || !DataType.isNumericType(sought)) {
            return Value.getHigherOrder(key, sought) != key;
        }
        boolean whole = sought <= Value.BIGINT || (sought == Value.NUMERIC && values.getScale() == 0);
        return switch (key) {
            case Value.NUMERIC, Value.DECFLOAT -> false;
            case Value.REAL -> sought > Value.SMALLINT;
            case Value.DOUBLE -> sought > Value.INTEGER && sought != Value.REAL;
            default -> !whole && ReleaseAccess.looksUpFractionsAsIntegers();
        };
    }

    /** Where H2 offers a row to the indexes of every table, it fails on fields that are not that table's columns. */
    private static boolean isColumnOfOnlyTable(Expression field) {
        return field instanceof ExpressionColumn column
                && column.getTableFilter() != null
                && References.fromClause(column.getTableFilter().getSelect())
                                .tables()
                                .size()
                        == 1;
    }

    private static boolean isText(TypeInfo type) {
        return DataType.isCharacterStringType(type.getValueType());
    }

    private static boolean isOtherEnum(TypeInfo key, TypeInfo sought) {
        return key.getValueType() == Value.ENUM && sought.getValueType() == Value.ENUM && !key.equals(sought);
    }

    private static DeclinedException noKey() {
        return DeclinedException.unsupported("An indexed column IN a list with a value that its type cannot hold");
    }

    private static DeclinedException otherOrder() {
        return DeclinedException.unsupported("An indexed text or ENUM that is compared as another type");
    }
}
