package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Mapping;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Kind;
import java.time.LocalDate;
import java.util.List;

/** Functions of a local day. */
public enum CalendarFunction implements ScalarFunction {
    /** Any that gives the same for a time as for its date, such as a name or the locale's week. The host gets each date once. */
    OF_THE_DAY,
    LAST_DAY;

    @Override
    public Expression compile(Call call) {
        Expression days = Moment.ofDated(call.operand(0)).days();
        if (this == LAST_DAY) {
            return Retyped.of(Mapping.ascending(days, CalendarFunction::lastDay, call.rows()), call.type());
        }
        return call.site()
                .call(
                        call.type(),
                        call.host(),
                        List.of(Retyped.of(days, call.site().host().type(Kind.DATE))));
    }

    private static long lastDay(long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return day + date.lengthOfMonth() - date.getDayOfMonth();
    }
}
