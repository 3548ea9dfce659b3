package dev.biengine.plugin.result;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.host.H2Values;
import dev.biengine.plugin.internals.CommandAccess;
import java.util.Locale;
import java.util.StringJoiner;
import org.h2.engine.SessionLocal;
import org.h2.util.HasSQL;
import org.h2.value.Value;
import org.h2.value.ValueTimestampTimeZone;

/** Texts that differ whenever something besides the rows of its tables could change a plan's answer. */
public final class Fingerprints {
    private Fingerprints() {}

    /** What H2's functions and conversions read from the session. A TIME converts with today's date and offset. */
    public static String ofSession(SessionLocal session) {
        ValueTimestampTimeZone now = CommandAccess.peekTimestamp(session);
        return String.join(
                " ",
                session.currentTimeZone().getId(),
                Long.toString(now.getDateValue()),
                Integer.toString(now.getTimeZoneOffsetSeconds()),
                session.getMode().getName(),
                session.getDatabase().getDefaultNullOrdering().name(),
                Locale.getDefault().toString());
    }

    /** The literals, parameters, variables and values such as CURRENT_DATE of one execution. */
    public static String ofConstants(Bindings bindings, Host host) {
        StringJoiner text = new StringJoiner(",");
        for (int number = 0; number < bindings.constants().size(); number++) {
            try {
                text.add(of(host.constant(number)));
            } catch (DeclinedException e) {
                // It matters only to an execution that needs it, and that one fails.
                text.add("error");
            }
        }
        return text.toString();
    }

    public static String of(HostValue constant) {
        return constant.type() + " " + of(H2Values.toH2(constant.value()));
    }

    /** H2's own equality takes some values that print differently for the same. */
    static String of(Value value) {
        return value.getValueType() + ":" + value.getSQL(HasSQL.DEFAULT_SQL_FLAGS);
    }
}
