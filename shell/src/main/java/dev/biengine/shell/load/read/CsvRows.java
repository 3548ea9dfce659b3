package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CSV with a header, as databases and spreadsheets write it. */
final class CsvRows extends TextRows {
    private static final Pattern FIGURE = Pattern.compile("[-0-9.,:/ ]+");

    private final CsvLayout layout;
    private final CsvRecords records;
    /** Each column's place in a record. Spreadsheets add fields that have neither a name nor values. */
    private final int[] fieldOfColumn;

    private final int[] unnamedFields;
    private final int fieldCount;

    CsvRows(InputFile file) throws IOException {
        super(file);
        BufferedReader text = new BufferedReader(input.reader());
        this.layout = CsvLayout.skipToHeader(text, file);
        this.records = new CsvRecords(text, layout.delimiter(), layout.spaced());
        List<String> given = file.options().columns;
        @Nullable String[] header = given.isEmpty() ? header() : given.toArray(new String[0]);
        this.fieldCount = header.length;
        this.unnamedFields = IntStream.range(0, fieldCount)
                .filter(field -> CsvRecords.isBlank(header[field]))
                .toArray();
        this.fieldOfColumn = IntStream.range(0, fieldCount)
                .filter(field -> !CsvRecords.isBlank(header[field]))
                .toArray();
        for (int field : fieldOfColumn) {
            columns.add(Objects.requireNonNull(header[field]).strip());
        }
    }

    private @Nullable String[] header() throws IOException {
        @Nullable String[] header = records.next();
        if (header == null) {
            throw CsvLayout.noHeader(file);
        }
        List<String> names = Arrays.stream(header).filter(Objects::nonNull).toList();
        if (names.stream().anyMatch(TextInput::isUndecodable)) {
            throw input.undecodable(file.place(position()));
        }
        if (names.stream().allMatch(FIGURE.asMatchPredicate())) {
            throw new UserError(
                    file.place(position()) + ": These are values, not a header. Name the columns with --columns");
        }
        // Data frames write their row labels in a first column without a name.
        if (CsvRecords.isBlank(header[0]) && Arrays.stream(header).skip(1).noneMatch(CsvRecords::isBlank)) {
            header[0] = "column_1";
        }
        return header;
    }

    @Override
    public String delimiter() {
        return layout.delimiter();
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        @Nullable String[] fields = records.next();
        if (fields == null) {
            return null;
        }
        checkShape(fields);
        List<String> nulls = file.options().nulls;
        @Nullable Object[] cells = new Object[fieldOfColumn.length];
        for (int column = 0; column < cells.length; column++) {
            String text = fields[fieldOfColumn[column]];
            if (text != null && TextInput.isUndecodable(text) && !file.options().ignores(columns.get(column))) {
                throw input.undecodable(file.place(position(), columns.get(column)));
            }
            cells[column] = text == null || (!nulls.isEmpty() && nulls.contains(text.strip())) ? null : text;
        }
        return cells;
    }

    private void checkShape(@Nullable String[] fields) {
        if (fields.length <= fieldOfColumn[fieldOfColumn.length - 1]) {
            int missing = (int) Arrays.stream(fieldOfColumn)
                    .filter(field -> field < fields.length)
                    .count();
            throw new UserError(file.place(position(), columns.get(missing)) + ": The row ends here, after "
                    + fields.length + " of " + fieldCount + " fields");
        }
        for (int field : unnamedFields) {
            requireBlank(fields, field);
        }
        for (int field = fieldCount; field < fields.length; field++) {
            requireBlank(fields, field);
        }
    }

    private void requireBlank(@Nullable String[] fields, int field) {
        if (field < fields.length && !CsvRecords.isBlank(fields[field])) {
            throw new UserError(file.place(position(), Integer.toString(field + 1)) + ": The header has no name for "
                    + InputFile.excerpt(Objects.requireNonNull(fields[field]))
                    + ". If the header is further down, give --skip-lines"
                    + "; a value with '" + delimiter() + "' in it needs quotes");
        }
    }

    @Override
    public long position() {
        return layout.linesAbove() + records.line();
    }
}
