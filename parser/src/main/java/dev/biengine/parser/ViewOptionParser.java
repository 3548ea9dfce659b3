package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser.BooleanValueContext;
import dev.biengine.grammar.BiEngineParser.IntervalValueContext;
import dev.biengine.grammar.BiEngineParser.NullValueContext;
import dev.biengine.grammar.BiEngineParser.NumberValueContext;
import dev.biengine.grammar.BiEngineParser.OptionContext;
import dev.biengine.grammar.BiEngineParser.OptionListContext;
import dev.biengine.parser.statement.ViewOptions;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses the OPTIONS of a materialized view. NULL stands for an option's default. */
final class ViewOptionParser {
    private static final List<ChronoUnit> UNITS = List.of(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS);
    private static final Duration LONGEST_INTERVAL = Duration.ofDays(7);

    private final ParsedStatement statement;
    private final Map<String, OptionContext> options;

    private ViewOptionParser(ParsedStatement statement, OptionListContext list) {
        this.statement = statement;
        options = statement.options(
                list,
                "enable_refresh",
                "refresh_interval_minutes",
                "max_staleness",
                "allow_non_incremental_definition");
    }

    static ViewOptions.Change parse(ParsedStatement statement, OptionListContext list) {
        ViewOptionParser parser = new ViewOptionParser(statement, list);
        ViewOptions defaults = ViewOptions.DEFAULT;
        // Any query may be materialized, so this one is only checked.
        parser.option("allow_non_incremental_definition", true, parser::flag);
        return new ViewOptions.Change(
                parser.option("enable_refresh", defaults.enableRefresh(), parser::flag),
                parser.option("refresh_interval_minutes", defaults.refreshInterval(), parser::minutes),
                parser.option("max_staleness", defaults.maxStaleness(), parser::interval));
    }

    private <T> @Nullable T option(String name, T byDefault, Function<OptionContext, T> reader) {
        OptionContext option = options.get(name);
        if (option == null) {
            return null;
        }
        return option.value() instanceof NullValueContext ? byDefault : reader.apply(option);
    }

    private boolean flag(OptionContext option) {
        if (!(option.value() instanceof BooleanValueContext flag)) {
            throw refused(option, "TRUE or FALSE");
        }
        return flag.TRUE() != null;
    }

    private Duration minutes(OptionContext option) {
        double minutes = option.value() instanceof NumberValueContext number
                        && number.getText().matches("[0-9.]+")
                ? Double.parseDouble(number.getText())
                : 0;
        if (minutes <= 0 || minutes > LONGEST_INTERVAL.toMinutes()) {
            throw refused(option, "a number above 0 and up to " + LONGEST_INTERVAL.toMinutes());
        }
        return Duration.ofMillis(
                (long) Math.ceil(minutes * Duration.ofMinutes(1).toMillis()));
    }

    /** {@code INTERVAL 30 MINUTE}, or {@code INTERVAL "0-0 1 4:0:0" YEAR TO SECOND}. */
    private Duration interval(OptionContext option) {
        InvalidStatementException refusal =
                refused(option, "an interval of whole days, hours, minutes and seconds that is not negative");
        if (!(option.value() instanceof IntervalValueContext interval)) {
            throw refusal;
        }
        String text = interval.STRING() == null
                ? interval.number().getText()
                : statement.string(interval.STRING().getSymbol());
        String[] fields = text.strip().split("[- :]", -1);
        int first = unit(interval.WORD(0).getText());
        int last = unit(interval.WORD(interval.WORD().size() - 1).getText());
        if (first < 0 || fields.length != last - first + 1) {
            throw refusal;
        }
        Duration total = Duration.ZERO;
        for (int field = 0; field < fields.length; field++) {
            ChronoUnit unit = UNITS.get(first + field);
            if (!fields[field].matches(unit.compareTo(ChronoUnit.DAYS) > 0 ? "0+" : "[0-9]{1,9}")) {
                throw refusal;
            }
            total = total.plus(unit.getDuration().multipliedBy(Long.parseLong(fields[field])));
        }
        return total;
    }

    private static int unit(String name) {
        return UNITS.stream().map(ChronoUnit::name).toList().indexOf(name.toUpperCase(Locale.ROOT) + "S");
    }

    private InvalidStatementException refused(OptionContext option, String expected) {
        return statement.refused(option.value(), option.name().getText() + " must be " + expected);
    }
}
