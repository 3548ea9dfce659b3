package dev.biengine.plugin.tuning;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SubqueryOperator;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.result.Fingerprints;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.h2.table.Column;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A plan of scans, joins, filters and projections, in a form that does not depend on their order: the rows of the
 * product of some tables, left joined to others, that meet all of some conditions.
 *
 * @param inner the uses of tables that no left join fills with NULLs
 * @param required the texts of the columns that are never NULL
 */
record Shape(Set<String> inner, Set<LeftJoin> outer, List<Term> conditions, List<Term> fields, Set<String> required) {
    /**
     * The right side of a left join.
     *
     * @param on the texts of its own conditions and of the join's
     */
    record LeftJoin(Set<String> inner, Set<LeftJoin> outer, Set<String> on) {
        /** Whether a condition is false or unknown for each row that this join fills with NULLs. */
        boolean isUndoneBy(Term condition) {
            return condition.neverNull().stream()
                    .anyMatch(term -> term.isColumn()
                            && inner.stream().anyMatch(use -> term.text().startsWith(use + ".")));
        }
    }

    /** Nested derived tables can double the length of a term with each level. */
    private static final int MAX_TERM_LENGTH = 100_000;

    /** The tables that a plan scans, each as often as it does; null if the plan has other operators. */
    static @Nullable List<Table> tablesOf(RelNode node, Bindings bindings) {
        if (node instanceof TableInput scan) {
            return List.of(bindings.tables().get(scan.table()));
        }
        if (!(node instanceof Project || node instanceof Filter || node instanceof Join)) {
            return null;
        }
        List<Table> tables = new ArrayList<>();
        for (RelNode input : node.getInputs()) {
            List<Table> ofInput = tablesOf(input, bindings);
            if (ofInput == null) {
                return null;
            }
            tables.addAll(ofInput);
        }
        tables.sort(Comparator.comparingInt(Table::getId));
        return tables;
    }

    /** Names one use of a table. Any pairing of two plans' uses is right, if their conditions then agree. */
    static String use(Table table, int earlierUses) {
        return table.getId() + "#" + earlierUses;
    }

    /** Null if the plan has subqueries, or a constant of it fails. {@link #tablesOf} the plan must not be null. */
    static @Nullable Shape of(RelNode plan, PlanBuilder plans, Bindings bindings, Host host) {
        try {
            return new Reader(plans, bindings, host, new ArrayList<>()).read(plan);
        } catch (DeclinedException e) {
            return null;
        }
    }

    private record Reader(PlanBuilder plans, Bindings bindings, Host host, List<Table> seen) {
        Shape read(RelNode node) {
            if (node instanceof TableInput scan) {
                return scan(bindings.tables().get(scan.table()), scan.columns());
            }
            Shape input = read(node.getInput(0));
            if (node instanceof Join join) {
                return join(input, read(join.getRight()), join);
            }
            if (node instanceof Project project) {
                List<Term> fields = terms(project.getProjects(), input.fields);
                return new Shape(input.inner, input.outer, input.conditions, fields, input.required);
            }
            List<Term> added = terms(RelOptUtil.conjunctions(((Filter) node).getCondition()), input.fields);
            return new Shape(input.inner, input.outer, both(input.conditions, added), input.fields, input.required);
        }

        private Shape scan(Table table, List<Integer> columns) {
            String use = use(table, Collections.frequency(seen, table));
            seen.add(table);
            List<Term> fields = new ArrayList<>();
            Set<String> required = new HashSet<>();
            for (int number : columns) {
                Column column = table.getColumn(number);
                RexNode field = plans.field(fields.size());
                fields.add(new Term(
                        use + "." + number, field, List.of(), new H2ValueType(column.getType(), table.getDatabase())));
                if (!column.isNullable()) {
                    required.add(use + "." + number);
                }
            }
            return new Shape(Set.of(use), Set.of(), List.of(), fields, required);
        }

        private Shape join(Shape left, Shape right, Join join) {
            List<Term> fields = both(left.fields, right.fields);
            List<Term> on = both(right.conditions, terms(RelOptUtil.conjunctions(join.getCondition()), fields));
            if (join.getJoinType() == JoinRelType.INNER) {
                return new Shape(
                        union(left.inner, right.inner),
                        union(left.outer, right.outer),
                        both(left.conditions, on),
                        fields,
                        union(left.required, right.required));
            }
            // An expression from below the join is NULL where nothing matches, and the same one above it need not be.
            if (join.getJoinType() != JoinRelType.LEFT || !right.fields.stream().allMatch(Term::isColumn)) {
                throw DeclinedException.unsupported("An expression below an outer join");
            }
            LeftJoin outer = new LeftJoin(
                    right.inner, right.outer, on.stream().map(Term::text).collect(Collectors.toSet()));
            return new Shape(left.inner, union(left.outer, Set.of(outer)), left.conditions, fields, left.required);
        }

        private List<Term> terms(List<RexNode> nodes, List<Term> fields) {
            return nodes.stream().map(node -> term(node, fields)).toList();
        }

        private Term term(RexNode node, List<Term> fields) {
            if (node instanceof RexInputRef field) {
                return fields.get(field.getIndex());
            }
            if (node instanceof RexDynamicParam parameter) {
                HostValue constant = host.constant(parameter.getIndex());
                return new Term(Fingerprints.of(constant), node, List.of(), constant.type());
            }
            if (node instanceof RexLiteral) {
                return new Term(node.toString(), node, List.of(), null);
            }
            if (node instanceof RexCall call && !(call.getOperator() instanceof SubqueryOperator)) {
                Term term = Term.call(call, terms(call.getOperands(), fields));
                if (term.text().length() <= MAX_TERM_LENGTH) {
                    return term;
                }
            }
            throw DeclinedException.unsupported("A subquery or a very long expression");
        }

        private static List<Term> both(List<Term> first, List<Term> second) {
            return Stream.concat(first.stream(), second.stream()).toList();
        }

        private static <T> Set<T> union(Set<T> first, Set<T> second) {
            return Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
        }
    }
}
