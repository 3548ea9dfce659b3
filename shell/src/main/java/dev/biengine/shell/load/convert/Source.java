package dev.biengine.shell.load.convert;

import dev.biengine.shell.load.read.Format;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.shell.load.read.Pass;
import dev.biengine.shell.load.read.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * A file, and what is known of its columns. A survey reads the whole file, as a sample would miss the one row that
 * needs a wider type, so it is made only when asked for.
 */
public final class Source {
    private final InputFile file;
    private final Notation notation;
    private @Nullable List<ColumnSurvey> surveys;
    private List<String> names = List.of();

    /** A column as a new table would have it. */
    public record Column(String name, TypeInfo type, Optional<String> note) {}

    public Source(InputFile file, Notation notation) {
        this.file = file;
        this.notation = notation;
    }

    public InputFile file() {
        return file;
    }

    /** The columns that are not ignored, with their declared or inferred types. */
    public List<Column> describe(LongConsumer progress) {
        List<Column> columns = new ArrayList<>();
        if (file.format().isText()) {
            for (ColumnSurvey survey : survey(progress)) {
                String name = names.get(columns.size());
                boolean ignored = file.options().ignores(name);
                columns.add(new Column(name, ignored ? TypeInfo.TYPE_NULL : survey.type(), survey.note()));
            }
        } else {
            try (Pass pass = new Pass(file, progress)) {
                for (TypeInfo type : pass.rows().types().orElseThrow()) {
                    columns.add(new Column(pass.rows().columns().get(columns.size()), type, Optional.empty()));
                }
            }
            progress.accept(file.size());
        }
        columns.removeIf(column -> file.options().ignores(column.name()));
        return columns;
    }

    /** The names of all cells of the rows. Only a survey finds all keys of JSON. */
    public List<String> names(Rows rows, LongConsumer progress) {
        if (file.format() != Format.JSON) {
            return rows.columns();
        }
        survey(progress);
        return names;
    }

    /** The progress is that of a survey, should a cell turn out to need one. */
    public Converter converter(Rows rows, int column, JdbcConnection connection, LongConsumer progress) {
        return new Converter(
                connection,
                notation.numbers(rows.delimiter()),
                notation.dates(),
                () -> survey(progress).get(column).spelling());
    }

    private List<ColumnSurvey> survey(LongConsumer progress) {
        if (surveys != null) {
            return surveys;
        }
        List<ColumnSurvey> columns = new ArrayList<>();
        try (Pass pass = new Pass(file, progress)) {
            Rows rows = pass.rows();
            for (@Nullable Object[] cells = new Object[0]; cells != null; cells = pass.next()) {
                while (columns.size() < rows.columns().size()) {
                    columns.add(new ColumnSurvey(file, rows.columns().get(columns.size()), rows.delimiter(), notation));
                }
                for (int column = 0; column < cells.length; column++) {
                    Object cell = cells[column];
                    if (cell != null) {
                        columns.get(column).add(cell, rows.position());
                    }
                }
            }
            names = rows.columns();
        }
        surveys = columns;
        return columns;
    }
}
