package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.value.H2ValueType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;
import org.h2.value.TypeInfo;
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
    private final TimeZoneProvider zone;
    private final boolean remembersExpressions;
    private final @Nullable HostValue[] constants;

    H2Host(SessionLocal session, Bindings bindings, Map<Table, TableSnapshot> snapshots, long maxRows) {
        this.session = session;
        this.bindings = bindings;
        this.snapshots = snapshots;
        this.maxRows = maxRows;
        constants = new HostValue[bindings.constants().size()];
        zone = session.currentTimeZone();
        remembersExpressions = SessionState.of(session).remembersExpressions();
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
        Kind kind = new H2ValueType(((Value) constant).getType(), session.getDatabase()).kind();
        if (type.kind().isZoned() || type.kind().isInterval()) {
            return kind == type.kind()
                    || kind == Kind.TEXT
                    || (type.kind() == Kind.ZONED_TIMESTAMP && kind.isDateOrTimestamp());
        }
        if (constant instanceof ValueTimestampTimeZone zoned) {
            // Local times are out of order as instants only around a change of offset.
            long seconds = DateTimeUtils.getEpochSeconds(
                    zoned.getDateValue(), zoned.getTimeNanos(), zoned.getTimeZoneOffsetSeconds());
            return type.kind() != Kind.TIME
                    && zone.getTimeZoneOffsetUTC(seconds - TRANSITION_SECONDS)
                            == zone.getTimeZoneOffsetUTC(seconds + TRANSITION_SECONDS);
        }
        return kind == Kind.BOOLEAN
                || kind.isExactNumber()
                || kind.isFloatingPoint()
                || kind.isDateOrTimestamp()
                || kind == Kind.TIME
                || kind == Kind.TEXT;
    }

    @Override
    public ValueType type(Kind kind) {
        return new H2ValueType(kind == Kind.DATE ? TypeInfo.TYPE_DATE : TypeInfo.TYPE_VARCHAR, session.getDatabase());
    }

    @Override
    public HostFunction conversionTo(ValueType type) {
        return H2Values.conversionTo(((H2ValueType) type).info(), session);
    }

    @Override
    public ZoneId zone() {
        return zoneOf(zone);
    }

    @Override
    public ZoneId zone(String name) {
        return zoneOf(H2Errors.guarded(() -> TimeZoneProvider.ofId(name)));
    }

    @Override
    public boolean remembersExpressions() {
        return remembersExpressions;
    }

    private static ZoneId zoneOf(TimeZoneProvider zone) {
        return zone.hasFixedOffset()
                ? ZoneOffset.ofTotalSeconds(zone.getTimeZoneOffsetUTC(0))
                : ZoneId.of(zone.getId());
    }
}
