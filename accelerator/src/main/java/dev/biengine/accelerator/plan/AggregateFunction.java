package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.value.ValueType;

/**
 * An aggregate function of the host.
 *
 * @param host computes the same over the same arguments, for when no kernel applies
 */
public record AggregateFunction(Kind kind, boolean distinct, ValueType type, HostAggregate host) {
    /** The aggregates that may have a kernel. */
    public enum Kind {
        /** Of rows if there is no argument. */
        COUNT,
        SUM,
        /** A sum of doubles that keeps enough digits to be a term of {@link #SUM_OF_PARTS}. */
        PARTIAL_SUM,
        /** Gives what {@link #SUM} would for all the doubles that went into the parts. */
        SUM_OF_PARTS,
        MIN,
        MAX,
        /** The value that all of a group's rows share, in the first row's form. It is an error if they differ. */
        SHARED,
        /** The variance of a DOUBLE argument in the population. */
        VAR_POP,
        VAR_SAMP,
        /** The sum of the products of two DOUBLE arguments' deviations. They are NULL in the same rows. */
        CO_MOMENT,
        /** The same, to be divided by both deviations, beside which its own small errors vanish. */
        CO_MOMENT_TO_NORMALIZE,
        /** A continuous or discrete percentile; the arguments are the fraction, the value and perhaps a filter. */
        PERCENTILE,
        PERCENTILE_DESCENDING,
        /** Any other aggregate whose result does not depend on the order of rows. */
        OTHER,
        /** Any other aggregate. */
        ORDERED
    }

    /** The same host function, for another kernel. */
    public AggregateFunction as(Kind other) {
        return new AggregateFunction(other, distinct, type, host);
    }

    /** Whether the order of the rows can show in the result. */
    public boolean dependsOnOrder() {
        return kind == Kind.ORDERED || kind == Kind.CO_MOMENT || kind == Kind.CO_MOMENT_TO_NORMALIZE;
    }

    /** Whether it matters which of two equal values, such as 1.5 and 1.50, comes first. */
    public boolean showsForms() {
        return kind != Kind.COUNT
                && kind != Kind.PARTIAL_SUM
                && kind != Kind.SUM_OF_PARTS
                && (kind != Kind.SUM || distinct);
    }
}
