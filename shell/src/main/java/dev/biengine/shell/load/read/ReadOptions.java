package dev.biengine.shell.load.read;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how files are laid out. */
public final class ReadOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, json, avro or parquet (default: by each file's name).")
    @Nullable
    Format format;

    @Option(names = "--ignore", split = ",", paramLabel = "COLUMN", description = "Leave out these columns.")
    private List<String> ignored = new ArrayList<>();

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of CSV and JSON (default: UTF-8).")
    Charset encoding = StandardCharsets.UTF_8;

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            description = "Of CSV; 'tab' for a tab (default: the header's comma, semicolon, tab or bar).")
    @Nullable
    String delimiter;

    @Option(names = "--skip-lines", paramLabel = "N", description = "Lines above the header of CSV.")
    int skippedLines;

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "For CSV without a header.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--null", paramLabel = "TEXT", description = "What stands for NULL, beside an empty cell.")
    List<String> nulls = new ArrayList<>();

    public boolean ignores(String column) {
        return ignored.stream().anyMatch(column::equalsIgnoreCase);
    }
}
