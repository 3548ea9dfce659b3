package dev.biengine.shell.sql;

import dev.biengine.parser.masking.MaskedSql;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.StreamSupport;
import org.jline.reader.History;
import org.jline.reader.impl.history.DefaultHistory;

/**
 * The lines that the prompt recalls, masked as in JOBS. A line goes to the file only once it has run: one that fails may
 * have a secret anywhere and is stored without its literals, but can still be recalled and corrected in this run.
 */
final class PromptHistory extends DefaultHistory {
    private final History file;
    private final List<String> commands;

    /** The commands are those whose arguments are known to be no secrets. */
    PromptHistory(History file, List<String> commands) {
        this.file = file;
        this.commands = commands;
    }

    /** Masks what the file has from a release that did not. */
    void maskFile() throws IOException {
        List<Entry> entries = StreamSupport.stream(file.spliterator(), false).toList();
        if (entries.stream().allMatch(entry -> maskedOnce(entry.line()).equals(entry.line()))) {
            return;
        }
        file.purge();
        entries.forEach(entry -> file.add(entry.time(), maskedOnce(entry.line())));
        file.save();
    }

    void store(String line, boolean succeeded) {
        if (!line.isBlank()) {
            file.add(masked(line, succeeded));
        }
    }

    @Override
    public void add(Instant time, String line) {
        super.add(time, masked(line, true));
    }

    /** Only {@link #store} writes. */
    @Override
    public void save() {}

    private String maskedOnce(String line) {
        return line.contains("***") ? line : masked(line, true);
    }

    private String masked(String line, boolean parsed) {
        if (!PromptParser.isCommand(line)) {
            return MaskedSql.of(line, parsed).text();
        }
        String name = line.strip().split("\\s", 2)[0];
        return commands.contains(name.substring(1)) ? line : name;
    }
}
