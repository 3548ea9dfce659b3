package dev.biengine.shell.load.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The rows of a text format, whose columns have names but no types. */
abstract class TextRows implements Rows {
    final InputFile file;
    final TextInput input;
    final List<String> columns = new ArrayList<>();

    TextRows(InputFile file) throws IOException {
        this.file = file;
        this.input = new TextInput(file);
    }

    @Override
    public final List<String> columns() {
        return columns;
    }

    @Override
    public final long bytesRead() throws IOException {
        return input.bytesRead();
    }

    @Override
    public final void close() throws IOException {
        input.close();
    }
}
