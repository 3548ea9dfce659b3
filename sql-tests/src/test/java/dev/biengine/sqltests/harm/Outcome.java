package dev.biengine.sqltests.harm;

import java.util.List;
import java.util.stream.Collectors;

/** All that a {@link Program} and its JVM printed. */
record Outcome(List<String> lines) {
    private static final int EXCERPT_LINES = 400;

    enum Fact {
        /** A report and a digest of its rows. */
        ANSWER,
        /** A report that the accelerator ran, wholly or in part. */
        ACCELERATED,
        /** A figure that the program measures. */
        COUNT,
        FAILURE;

        String line(Object text) {
            return prefix() + text;
        }

        private String prefix() {
            return name() + ": ";
        }
    }

    /** For the program. */
    static void tell(Fact fact, Object text) {
        System.out.println(fact.line(text));
    }

    List<String> all(Fact fact) {
        return lines.stream()
                .filter(line -> line.startsWith(fact.prefix()))
                .map(line -> line.substring(fact.prefix().length()))
                .toList();
    }

    int lastCount() {
        List<String> counts = all(Fact.COUNT);
        return Integer.parseInt(counts.get(counts.size() - 1));
    }

    boolean finished() {
        return all(Fact.FAILURE).isEmpty();
    }

    /** The failures, with their stack traces and whatever was logged. */
    @Override
    public String toString() {
        return lines.stream()
                .filter(line -> List.of(Fact.ANSWER, Fact.ACCELERATED, Fact.COUNT).stream()
                        .noneMatch(fact -> line.startsWith(fact.prefix())))
                .limit(EXCERPT_LINES)
                .collect(Collectors.joining("\n"));
    }
}
