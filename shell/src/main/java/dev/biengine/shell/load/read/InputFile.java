package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file to load, which can be read any number of times. */
public record InputFile(Path path, Format format, long size, ReadOptions options) {
    public static InputFile of(Path path, ReadOptions options) {
        try {
            long size = Files.size(path);
            if (!Files.isRegularFile(path)) {
                throw new UserError(path + ": This is a folder or a pipe. Give a file");
            }
            if (size == 0) {
                throw new UserError(path + ": The file is empty");
            }
            return new InputFile(path, options.format == null ? Format.of(path) : options.format, size, options);
        } catch (IOException e) {
            throw new UserError(path.toString(), e);
        }
    }

    Rows open() throws IOException {
        return switch (format) {
            case CSV -> new CsvRows(this);
            case JSON -> new JsonRows(this);
            case AVRO -> new AvroRows(this);
            case PARQUET -> new ParquetRows(this);
        };
    }

    public String place(long position) {
        return path + (format.isText() ? ", line " : ", row ") + position;
    }

    public String place(long position, String column) {
        return place(position) + ", column " + column;
    }

    /** A value as a message shows it. */
    public static String excerpt(Object cell) {
        int most = 60;
        String text = cell instanceof byte[] ? "bytes" : cell.toString().replaceAll("\\p{Cc}", " ");
        return '"' + (text.length() > most ? text.substring(0, most) + "..." : text) + '"';
    }
}
