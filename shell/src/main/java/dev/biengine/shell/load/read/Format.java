package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The kinds of file that can be loaded. */
public enum Format {
    CSV("csv|tsv|tab|txt"),
    JSON("json|jsonl|ndjson"),
    AVRO("avro"),
    PARQUET("parquet|parq|pq");

    private final Pattern name;

    Format(String extensions) {
        this.name = Pattern.compile("(?is).*\\.(" + extensions + ")(\\.gz)?");
    }

    static Format of(Path file) {
        return Arrays.stream(values())
                .filter(format -> format.name.matcher(file.toString()).matches())
                .findFirst()
                .orElseThrow(() -> new UserError(
                        file + ": The name does not tell the format. Give --format csv, json, avro or parquet"));
    }

    public boolean isText() {
        return this == CSV || this == JSON;
    }
}
