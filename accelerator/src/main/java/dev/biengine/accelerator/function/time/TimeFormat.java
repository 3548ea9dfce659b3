package dev.biengine.accelerator.function.time;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Retyped;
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
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time or a text, a pattern, and perhaps a language and a zone. */
public enum TimeFormat implements ScalarFunction {
    FORMATDATETIME,
    PARSEDATETIME,
    /** With a pattern as Oracle has them, where the others have those of {@link DateTimeFormatter}. */
    TO_CHAR;

    private static final int MAX_PATTERN_LENGTH = 100;
    private static final Pattern ORACLE_PIECE = Pattern.compile("YYYY|MM|DD|HH24|MI|SS|[-/:,. ]");
    private static final Pattern ORACLE_DATE =
            Pattern.compile("(?i)(YYYY|YY|IYYY|IW|WW|Q|MONTH|MON|MM|DDD|DD|DAY|DY|FM|[-/:,. ])+");
    private static final Map<String, String> FROM_ORACLE =
            Map.of("YYYY", "yyyy", "DD", "dd", "HH24", "HH", "MI", "mm", "SS", "ss");

    @Override
    public @Nullable Expression compile(Call call) {
        Call.require(call.size() > 1);
        String pattern = call.constantText(1);
        if (this == TO_CHAR) {
            return toChar(call, pattern);
        }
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
        requireUsualYears(time);
        String letters = call.constantText(1).replaceAll("'[^']*'|[^a-zA-Z]", "");
        Call.require(letters.matches("[GuyDMLdQqYwWEecFahKkHBmsSnN]*"));
        long period = periodOf(letters);
        TimePattern plain = TimePattern.of(call.constantText(1));
        if (plain != null) {
            return write(call, time, plain, period);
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

    private static Expression toChar(Call call, String pattern) {
        Moment time = Moment.ofDated(call.operand(0));
        requireUsualYears(time);
        Call.require(call.size() == 2);
        if (ORACLE_DATE.matcher(pattern).matches()) {
            return call.site()
                    .call(
                            call.type(),
                            call.host(),
                            List.of(Retyped.of(time.days(), call.site().host().type(Kind.DATE)), call.operand(1)));
        }
        Call.require(ORACLE_PIECE.matcher(pattern).replaceAll("").isEmpty()
                && !pattern.contains("DDD")
                && !pattern.contains("SSS"));
        String translated = ORACLE_PIECE
                .matcher(pattern)
                .replaceAll(piece -> FROM_ORACLE.getOrDefault(piece.group(), piece.group()));
        TimePattern plain = TimePattern.of(translated);
        Call.require(plain != null);
        return write(call, time, requireNonNull(plain), periodOf(translated));
    }

    private static void requireUsualYears(Moment time) {
        Domain seconds = time.periods(1).domain();
        Call.require(seconds.min() >= TimePattern.FIRST_SECOND && seconds.max() <= TimePattern.LAST_SECOND);
    }

    /** The seconds within which a pattern's letters give the same, apart from fractions. */
    private static long periodOf(String letters) {
        return letters.matches(".*[sSnN].*")
                ? 1
                : letters.matches(".*[Bm].*")
                        ? Moment.MINUTE
                        : letters.matches(".*[ahKkH].*") ? Moment.HOUR : Moment.DAY;
    }

    private static Expression write(Call call, Moment time, TimePattern plain, long period) {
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
