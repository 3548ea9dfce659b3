package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A time or a text, a pattern of {@link DateTimeFormatter}, and perhaps a language and a zone. */
public enum TimeFormat implements ScalarFunction {
    FORMATDATETIME,
    PARSEDATETIME;

    private static final int MAX_PATTERN_LENGTH = 100;

    @Override
    public @Nullable Expression compile(Call call) {
        String pattern = call.constantText(1);
        Call.require(pattern.length() <= MAX_PATTERN_LENGTH);
        try {
            Locale locale =
                    call.size() > 2 ? new Locale(call.constantText(2)) : Locale.getDefault(Locale.Category.FORMAT);
            ZoneId zone = call.size() > 3
                    ? ZoneId.of(call.constantText(3), ZoneId.SHORT_IDS)
                    : call.site().host().zone();
            return this == FORMATDATETIME
                    ? format(call, DateTimeFormatter.ofPattern(pattern, locale), zone)
                    : parse(call, zone);
        } catch (DateTimeException | IllegalArgumentException errorOfTheHost) {
            return null;
        }
    }

    /** It formats each day, hour or other period that the pattern tells apart, which are often few. */
    private static Expression format(Call call, DateTimeFormatter formatter, ZoneId zone) {
        Moment own = Moment.ofDated(call.operand(0));
        Moment time;
        if (call.kind(0) == Kind.ZONED_TIMESTAMP) {
            time = call.size() > 3 ? Zones.localAt(Tags.numberOf(call.operand(0)), zone) : own;
        } else {
            time = Zones.existing(own, zone);
        }
        Domain seconds = time.periods(1).domain();
        Call.require(seconds.min() >= TimePattern.FIRST_SECOND && seconds.max() <= TimePattern.LAST_SECOND);
        String letters = call.constantText(1).replaceAll("'[^']*'|[^a-zA-Z]", "");
        Call.require(letters.matches("[GuyDMLdQqYwWEecFahKkHBmsSnN]*"));
        long period = letters.matches(".*[sSnN].*")
                ? 1
                : letters.matches(".*[Bm].*")
                        ? Moment.MINUTE
                        : letters.matches(".*[ahKkH].*") ? Moment.HOUR : Moment.DAY;
        TimePattern plain = TimePattern.of(call.constantText(1));
        if (plain != null) {
            return call.site()
                    .forEachRow(
                            call.bytes(),
                            List.of(time.periods(period)),
                            (row, number) -> row.arena()
                                    .commit(plain.write(
                                            number * period,
                                            row.arena().room(plain.length()),
                                            row.arena().size())));
        }
        boolean fine = letters.matches(".*[SnN].*");
        long unitsPerSecond = fine ? time.units(1) : 1;
        long nanosPerUnit = TimeUnit.SECONDS.toNanos(1) / unitsPerSecond;
        return call.site()
                .forEachRow(call.bytes(), List.of(fine ? time.local() : time.periods(period)), (row, number) -> {
                    int nanos = (int) (Math.floorMod(number, unitsPerSecond) * nanosPerUnit);
                    LocalDateTime local = LocalDateTime.ofEpochSecond(
                            Math.floorDiv(number, unitsPerSecond) * period, nanos, ZoneOffset.UTC);
                    return row.arena().add(Cesu8.encode(formatter.format(local)));
                });
    }

    private static @Nullable Expression parse(Call call, ZoneId zone) {
        TimePattern plain = TimePattern.of(call.constantText(1));
        if (plain == null || !plain.isReadable()) {
            return null;
        }
        call.resources().takeAChance();
        Codec.MixedOffset codec = new Codec.MixedOffset(0);
        Domain result = new Domain(
                call.type(),
                codec,
                codec.encode(TimePattern.FIRST_SECOND - Moment.DAY, 0),
                codec.encode(TimePattern.LAST_SECOND + Moment.DAY, 0),
                true);
        ZoneRules rules = zone.getRules();
        return call.forEachRow(result, List.of(call.text(0)), (row, span) -> {
            long local = plain.read(row.bytes(), Arena.start(span), Arena.end(span));
            if (local == TimePattern.NO_MATCH || Arena.length(span) != plain.length()) {
                return row.toHost();
            }
            int offset =
                    rules.getOffset(Instant.ofEpochSecond(local - Moment.DAY)).getTotalSeconds();
            boolean isPlain = offset % Codec.MixedOffset.SECONDS_PER_STEP == 0
                    && offset
                            == rules.getOffset(Instant.ofEpochSecond(local + Moment.DAY))
                                    .getTotalSeconds();
            return isPlain ? codec.encode(local - offset, offset) : row.toHost();
        });
    }
}
