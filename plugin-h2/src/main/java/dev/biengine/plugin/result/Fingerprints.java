package dev.biengine.plugin.result;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.plugin.host.H2Values;
import dev.biengine.plugin.host.PlanRun;
import dev.biengine.plugin.internals.CommandAccess;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.h2.engine.SessionLocal;
import org.h2.util.HasSQL;
import org.h2.value.Value;
import org.h2.value.ValueTimestampTimeZone;

/** Texts that differ whenever something besides the rows of its tables could change a plan's answer. */
public final class Fingerprints {
    private Fingerprints() {}

    /** Of an execution's session, constants and limits. */
    public static String of(PlanRun run) {
        Host host = run.host();
        StringJoiner text = new StringJoiner(",").add(ofSession(run.session()));
        IntStream.range(0, run.bindings().constants().size())
                .forEach(number -> text.add(unlessFaulty(() -> of(host.constant(number)))));
        IntStream.range(0, run.bindings().limits().size())
                .forEach(
                        number -> text.add(unlessFaulty(() -> host.limit(number).toString())));
        return text.toString();
    }

    /** What H2's functions and conversions read from the session. A TIME converts with today's date and offset. */
    private static String ofSession(SessionLocal session) {
        ValueTimestampTimeZone now = CommandAccess.peekTimestamp(session);
        return String.join(
                " ",
                session.currentTimeZone().getId(),
                Long.toString(now.getDateValue()),
                Integer.toString(now.getTimeZoneOffsetSeconds()),
                session.getMode().getName(),
                Boolean.toString(session.getDatabase().getIgnoreCase()),
                session.getDatabase().getDefaultNullOrdering().name(),
                Locale.getDefault().toString());
    }

    /** A faulty value matters only to an execution that needs it, and that one fails. */
    private static String unlessFaulty(Supplier<String> value) {
        try {
            return value.get();
        } catch (DeclinedException e) {
            return "error";
        }
    }

    public static String of(HostValue constant) {
        return constant.type() + " " + of(H2Values.toH2(constant.value()));
    }

    /** H2's own equality takes some values that print differently for the same. */
    public static String of(Value value) {
        return value.getValueType() + ":" + value.getSQL(HasSQL.DEFAULT_SQL_FLAGS);
    }
}
