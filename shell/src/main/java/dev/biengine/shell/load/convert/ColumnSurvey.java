package dev.biengine.shell.load.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.Format;
import dev.biengine.shell.load.read.InputFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Finds the one spelling that all of a column's cells have, by striking out those that a cell does not. */
public final class ColumnSurvey {
    /** How many more cells of a column that has turned out to be text are looked at, to see if that is a surprise. */
    private static final int SAMPLE = 100;

    private final InputFile file;
    private final String name;
    private final boolean commaSeparated;
    private final List<Spelling> spellings = new ArrayList<>();
    private final List<Extent> candidates = new ArrayList<>();
    /** The first cell that each pair of spellings reads differently. */
    private final Map<List<Spelling>, Conflict> conflicts = new LinkedHashMap<>();

    private final Object[] readings;
    private long cells;
    private boolean nested;
    private @Nullable Cell misfit;
    private long misfits;
    private int sampled;

    private record Cell(String text, long position) {}

    private record Conflict(Cell cell, Object one, Object other) {}

    ColumnSurvey(InputFile file, String name, String delimiter, Notation notation) {
        this.file = file;
        this.name = name;
        this.commaSeparated = delimiter.equals(",");
        spellings.addAll(file.format() == Format.JSON ? List.of(NumberSpelling.POINT) : notation.numbers(delimiter));
        spellings.addAll(notation.dates());
        spellings.add(DateSpelling.EVIDENT_TIME);
        spellings.add(Spelling.BOOLEAN);
        spellings.forEach(spelling -> candidates.add(new Extent(spelling)));
        this.readings = new Object[spellings.size()];
    }

    void add(Object cell, long position) {
        if (cell instanceof String text) {
            add(text.strip(), position, false);
        } else if (cell instanceof JsonNode node && node.isContainerNode()) {
            nested = true;
        } else if (cell instanceof JsonNode node) {
            add(node.asText().strip(), position, node.isTextual());
        }
    }

    /** A string in JSON may be a date, for which JSON has no type, but is no number. */
    private void add(String text, long position, boolean isJsonString) {
        if (text.isEmpty() || sampled == SAMPLE) {
            return;
        }
        cells++;
        if (!candidates.isEmpty()) {
            strikeOut(text, position, isJsonString);
        }
        if (candidates.isEmpty()) {
            sampled++;
            if (spellings.stream().allMatch(spelling -> spelling.read(text) == null)) {
                misfit = misfit == null ? new Cell(text, position) : misfit;
                misfits++;
            }
        }
    }

    private void strikeOut(String text, long position, boolean isJsonString) {
        int kept = 0;
        while (kept < candidates.size()) {
            Extent candidate = candidates.get(kept);
            Object value = candidate.spelling().read(text);
            boolean isText = (isJsonString && (value instanceof Number || value instanceof Boolean))
                    || (value instanceof Number && NumberSpelling.isCode(text));
            if (value == null || isText || !candidate.add(value, text)) {
                candidates.remove(kept);
                continue;
            }
            for (int other = 0; other < kept; other++) {
                if (!readings[other].equals(value)) {
                    conflicts.putIfAbsent(
                            List.of(candidates.get(other).spelling(), candidate.spelling()),
                            new Conflict(new Cell(text, position), readings[other], value));
                }
            }
            readings[kept++] = value;
        }
    }

    /** Empty if the column is text, or if its cells leave the spelling in doubt. */
    Optional<Spelling> spelling() {
        return conflict().isPresent()
                ? Optional.empty()
                : candidates.stream().findFirst().map(Extent::spelling);
    }

    /** The type for a new table; {@code NULL} if there is no value. Throws if the spelling is in doubt. */
    public TypeInfo type() {
        if (nested) {
            return TypeInfo.TYPE_JSON;
        }
        conflict().ifPresent(conflict -> {
            throw new UserError(
                    file.place(conflict.cell().position(), name),
                    Notation.ambiguous(conflict.cell().text(), conflict.one(), conflict.other()));
        });
        if (cells == 0) {
            return TypeInfo.TYPE_NULL;
        }
        return candidates.isEmpty() || mayBeLists()
                ? TypeInfo.TYPE_VARCHAR
                : candidates.get(0).type();
    }

    /** Why a column that looks typed is text. */
    public Optional<String> note() {
        if (mayBeLists()) {
            return Optional.of(file.path() + ", column " + name
                    + ": Kept as text, as its commas may separate lists. For numbers, give --decimal-mark comma");
        }
        if (nested || !candidates.isEmpty() || misfit == null || misfits * 2 > cells) {
            return Optional.empty();
        }
        return Optional.of(
                file.place(misfit.position(), name) + ": " + InputFile.excerpt(misfit.text())
                        + " makes the column text. If it means NULL, give it to --null; if its row holds totals or units, remove that");
    }

    private boolean mayBeLists() {
        return commaSeparated && !candidates.isEmpty() && candidates.get(0).spelling() == NumberSpelling.EVIDENT_COMMA;
    }

    private Optional<Conflict> conflict() {
        List<Spelling> left = candidates.stream().map(Extent::spelling).toList();
        return conflicts.entrySet().stream()
                .filter(entry -> left.containsAll(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
