package dev.biengine.sqltests.golden;

import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Reuse;
import dev.biengine.tools.answer.Tolerance;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The words after {@code !check}, {@code !again} or {@code !fails}.
 *
 * @param modes the acceleration modes that pass
 * @param reasonCode a code that must be among the reasons
 * @param bindings SQL expressions, separated by commas, for the parameters; empty for none
 */
record CheckOptions(
        Set<String> modes,
        Optional<String> reasonCode,
        Optional<Reuse> reuse,
        boolean unordered,
        boolean showTypes,
        Tolerance tolerance,
        int maxRows,
        String bindings) {

    private static final Set<String> MODES =
            Set.of(Acceleration.FULL_QUERY, Acceleration.FULL_INPUT, Acceleration.PARTIAL_INPUT, Acceleration.DISABLED);
    private static final Set<String> REASON_CODES = Set.of(
            "NO_RESERVATION",
            "INSUFFICIENT_RESERVATION",
            "UNSUPPORTED_SQL_TEXT",
            "INPUT_TOO_LARGE",
            "TABLE_EXCLUDED",
            "OTHER_REASON");
    private static final String VIEW = "view=";
    private static final String MAX_ROWS = "maxRows=";

    static CheckOptions parse(String text) {
        String[] parts = text.split("\\bbind ", 2);
        Set<String> words = new HashSet<>(List.of(parts[0].trim().split(" +")));
        words.remove("");
        Set<String> modes = words.remove("ANY_MODE") ? MODES : take(words, MODES::contains);
        CheckOptions options = new CheckOptions(
                modes.isEmpty() ? Set.of(Acceleration.FULL_QUERY) : modes,
                take(words, REASON_CODES::contains).stream().findAny(),
                reuse(words),
                words.remove("unordered"),
                words.remove("types"),
                words.remove("approximate") ? Tolerance.FLOATING_AGGREGATES : Tolerance.EXACT,
                take(words, word -> word.startsWith(MAX_ROWS)).stream()
                        .mapToInt(word -> Integer.parseInt(word.substring(MAX_ROWS.length())))
                        .sum(),
                parts.length > 1 ? parts[1] : "");
        if (!words.isEmpty()) {
            throw new IllegalArgumentException("Unknown options " + words + " in: " + text);
        }
        return options;
    }

    private static Optional<Reuse> reuse(Set<String> words) {
        List<String> views = take(words, word -> word.startsWith(VIEW)).stream()
                .map(word -> word.substring(VIEW.length()))
                .sorted()
                .toList();
        boolean cached = words.remove("cached");
        boolean stated = words.remove("computed") || cached || !views.isEmpty();
        return stated ? Optional.of(new Reuse(cached, views)) : Optional.empty();
    }

    private static Set<String> take(Set<String> words, Predicate<String> wanted) {
        Set<String> taken = words.stream().filter(wanted).collect(Collectors.toSet());
        words.removeAll(taken);
        return taken;
    }

    /** Describes how the acceleration falls short of these options, if it does. */
    Optional<String> mismatch(Acceleration acceleration) {
        boolean hasReason = reasonCode
                .map(code -> acceleration.reasons().stream()
                        .anyMatch(reason -> reason.code().equals(code)))
                .orElse(true);
        return modes.contains(acceleration.mode()) && hasReason
                ? Optional.empty()
                : Optional.of("expected " + String.join(" or ", modes)
                        + reasonCode.map(code -> " with " + code).orElse("") + ", but JOBS says " + acceleration);
    }
}
