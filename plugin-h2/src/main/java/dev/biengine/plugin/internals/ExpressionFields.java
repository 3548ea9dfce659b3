package dev.biengine.plugin.internals;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.h2.expression.Expression;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/**
 * Reads and replaces the operands of any scalar expression, by its fields. H2's own list of subexpressions is
 * incomplete, and it has no way to copy an expression.
 */
public final class ExpressionFields {
    private record Layout(ObjectInstantiator<?> instantiator, List<Field> all, List<Field> operands) {}

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            List<Field> all = new ArrayList<>();
            for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
                all.addAll(
                        0,
                        Arrays.stream(owner.getDeclaredFields())
                                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                .toList());
            }
            all.forEach(field -> field.setAccessible(true));
            return new Layout(
                    new ObjenesisStd(false).getInstantiatorOf(type),
                    all,
                    all.stream().filter(ExpressionFields::holdsOperands).toList());
        }
    };

    private ExpressionFields() {}

    /** The operands, in the order in which {@link #copy} offers them. */
    public static List<Expression> operands(Expression expression) {
        List<Expression> operands = new ArrayList<>();
        for (Field field : LAYOUTS.get(expression.getClass()).operands()) {
            replaceAll(read(field, expression), operand -> {
                operands.add(operand);
                return operand;
            });
        }
        return operands;
    }

    /** A shallow copy with other operands, which computes the same from them as the original from its own. */
    public static Expression copy(Expression original, UnaryOperator<Expression> replacement) {
        Layout layout = LAYOUTS.get(original.getClass());
        Expression copy = (Expression) layout.instantiator().newInstance();
        for (Field field : layout.all()) {
            Object value = read(field, original);
            try {
                field.set(copy, layout.operands().contains(field) ? replaceAll(value, replacement) : value);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return copy;
    }

    private static boolean holdsOperands(Field field) {
        return field.getType() == Expression.class
                || field.getType() == Expression[].class
                || (field.getGenericType() instanceof ParameterizedType list
                        && list.getActualTypeArguments()[0] == Expression.class);
    }

    private static @Nullable Object replaceAll(@Nullable Object value, UnaryOperator<Expression> replacement) {
        if (value instanceof Expression[] array) {
            Expression[] replaced = array.clone();
            for (int i = 0; i < array.length; i++) {
                if (array[i] != null) {
                    replaced[i] = replacement.apply(array[i]);
                }
            }
            return replaced;
        }
        if (value instanceof List<?> list) {
            List<Expression> replaced = new ArrayList<>();
            list.forEach(operand -> replaced.add(replacement.apply((Expression) operand)));
            return replaced;
        }
        return value == null ? null : replacement.apply((Expression) value);
    }

    private static @Nullable Object read(Field field, Expression owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
