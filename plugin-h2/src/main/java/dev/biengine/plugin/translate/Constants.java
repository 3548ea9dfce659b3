package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.host.H2Values;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.Parameter;
import org.h2.expression.ValueExpression;
import org.h2.util.HasSQL;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;

/** Numbers the expressions that have one value throughout an execution. H2 evaluates each once per execution. */
final class Constants {
    private final SessionLocal session;
    private final List<Supplier<HostValue>> suppliers = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Set<Integer> literals = new HashSet<>();
    private final IdentityHashMap<Expression, Boolean> known = new IdentityHashMap<>();

    Constants(SessionLocal session) {
        this.session = session;
    }

    List<Supplier<HostValue>> suppliers() {
        return suppliers;
    }

    Set<Integer> literals() {
        return literals;
    }

    boolean isConstant(Expression expression) {
        Boolean constant = known.get(expression);
        if (constant == null) {
            constant = !Inspection.needsRows(expression)
                    && Inspection.ofNode(expression).allows(Safety.RUN)
                    && Trees.children(expression).stream().allMatch(this::isConstant);
            known.put(expression, constant);
        }
        return constant;
    }

    /** A constant of whatever type it turns out to have, as a parameter may. */
    int ofAnyType(Expression constant) {
        return number(constant, "any", () -> {
            Value value = evaluate(constant);
            return hostValue(value, value.getType());
        });
    }

    /** A constant that has its declared type in every execution, or else the statement is declined. */
    int ofDeclaredType(Expression constant) {
        TypeInfo type = constant.getType();
        return number(constant, "declared", () -> hostValue(evaluate(constant), type));
    }

    int converted(Expression constant, TypeInfo type) {
        return number(
                constant,
                type.getSQL(HasSQL.DEFAULT_SQL_FLAGS),
                () -> hostValue(evaluate(constant).convertTo(type, session), type));
    }

    /** A BIGINT that is not an expression. */
    int ofNumber(ToLongFunction<SessionLocal> number) {
        return computed(TypeInfo.TYPE_BIGINT, current -> ValueBigint.get(number.applyAsLong(current)));
    }

    /** A value that is not an expression. */
    int computed(TypeInfo type, Function<SessionLocal, Value> value) {
        suppliers.add(() -> hostValue(value.apply(session), type));
        return suppliers.size() - 1;
    }

    /** An offset of a RANGE frame, which H2 refuses unless it is at least zero. */
    int notNegative(Expression constant) {
        TypeInfo type = constant.getType();
        return number(constant, "offset", () -> {
            Value value = evaluate(constant);
            if (value instanceof ValueNull || value.getSignum() < 0) {
                throw DeclinedException.dataError("a window frame's offset that is negative or NULL");
            }
            return hostValue(value, type);
        });
    }

    private int number(Expression constant, String use, Supplier<HostValue> supplier) {
        return numbers.computeIfAbsent(use + ' ' + constant.getSQL(HasSQL.DEFAULT_SQL_FLAGS), key -> {
            if (constant instanceof ValueExpression || constant instanceof Parameter) {
                literals.add(suppliers.size());
            }
            suppliers.add(supplier);
            return suppliers.size() - 1;
        });
    }

    private Value evaluate(Expression constant) {
        Trees.visit(constant, node -> {
            if (node instanceof Parameter parameter && !parameter.isValueSet()) {
                throw DeclinedException.unsupported("A parameter in WITH RECURSIVE");
            }
            return true;
        });
        return constant.getValue(session);
    }

    private HostValue hostValue(Value value, TypeInfo type) {
        return new HostValue(new H2ValueType(type, session.getDatabase()), H2Values.fromH2(value, type));
    }
}
