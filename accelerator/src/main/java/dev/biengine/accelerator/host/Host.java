package dev.biengine.accelerator.host;

import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.time.ZoneId;

/** The database and the statement that one execution of a plan runs for. */
public interface Host {
    /** A table of the plan, in this statement's snapshot. Called on the statement's thread. */
    TableSnapshot table(int number);

    /** What a literal, a parameter or another constant of the plan is now. Called on the statement's thread. */
    HostValue constant(int number);

    /** Compares values of any two comparable types, as SQL's operators do. Thread-safe. */
    int compare(Object left, Object right);

    /** Whether the values of a type that compare below, equal to and above this constant form three ranges. */
    boolean splitsInOrder(ValueType type, Object constant);

    /** The widest type of DATE or TEXT. Thread-safe. */
    ValueType type(Kind kind);

    /** The implicit conversion of one value. */
    HostFunction conversionTo(ValueType type);

    /** The session's time zone. Thread-safe. */
    ZoneId zone();

    /** The zone that AT TIME ZONE takes a string for. Thread-safe; throws the host's error if there is none. */
    ZoneId zone(String name);

    /** Whether the statement may use and make remembered expressions. Thread-safe. */
    boolean remembersExpressions();

    /** What an OFFSET and FETCH of the plan come to now. Called on the statement's thread. */
    RowLimit limit(int number);
}
