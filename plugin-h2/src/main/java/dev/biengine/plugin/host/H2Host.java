package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.value.H2ValueType;
import java.util.Map;
import java.util.Objects;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;
import org.h2.value.Value;
import org.h2.value.ValueTimestampTimeZone;
import org.jspecify.annotations.Nullable;

/** One execution of a plan in one session. */
final class H2Host implements Host {
    /** No change of a time zone's offset has been larger. */
    private static final long TRANSITION_SECONDS = 2 * DateTimeUtils.SECONDS_PER_DAY;

    private final SessionLocal session;
    private final Bindings bindings;
    private final Map<Table, TableSnapshot> snapshots;
    private final long maxRows;
    private final @Nullable HostValue[] constants;

    H2Host(SessionLocal session, Bindings bindings, Map<Table, TableSnapshot> snapshots, long maxRows) {
        this.session = session;
        this.bindings = bindings;
        this.snapshots = snapshots;
        this.maxRows = maxRows;
        constants = new HostValue[bindings.constants().size()];
    }

    @Override
    public TableSnapshot table(int number) {
        return Objects.requireNonNull(snapshots.get(bindings.tables().get(number)));
    }

    @Override
    public HostValue constant(int number) {
        HostValue constant = constants[number];
        if (constant == null) {
            constant = H2Errors.guarded(bindings.constants().get(number));
            constants[number] = constant;
        }
        return constant;
    }

    @Override
    public RowLimit limit(int number) {
        return H2Errors.guarded(() -> bindings.limits().get(number).apply(maxRows));
    }

    @Override
    public int compare(Object left, Object right) {
        try {
            return session.compare((Value) left, (Value) right);
        } catch (RuntimeException e) {
            throw H2Errors.failure(e);
        }
    }

    @Override
    public boolean splitsInOrder(ValueType type, Object constant) {
        if (constant instanceof ValueTimestampTimeZone zoned) {
            // Local times are out of order as instants only around a change of offset.
            long seconds = DateTimeUtils.getEpochSeconds(
                    zoned.getDateValue(), zoned.getTimeNanos(), zoned.getTimeZoneOffsetSeconds());
            TimeZoneProvider zone = session.currentTimeZone();
            return type.kind() != Kind.TIME
                    && zone.getTimeZoneOffsetUTC(seconds - TRANSITION_SECONDS)
                            == zone.getTimeZoneOffsetUTC(seconds + TRANSITION_SECONDS);
        }
        return new H2ValueType(((Value) constant).getType(), session.getDatabase()).kind() != Kind.OTHER;
    }
}
