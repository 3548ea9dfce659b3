package dev.biengine.shell.load.read;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.input.SequenceReader;
import org.h2.engine.Constants;
import org.jspecify.annotations.Nullable;

/** The records of CSV text, without the blank ones. A field in quotes is a value; any other empty one is null. */
final class CsvRecords {
    /** Follows the text as a record. FastCSV lets an open quote run to the end, and this shows when one has. */
    private static final String END = "\uFFFE";

    private final Fields fields;
    private final Iterator<@Nullable String[]> records;

    /** If the text is spaced, a space after a delimiter is no part of the field. */
    CsvRecords(Reader text, String delimiter, boolean spaced) {
        fields = new Fields(spaced);
        records = CsvReader.builder()
                .fieldSeparator(delimiter)
                .trimWhitespacesAroundQuotes(spaced)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(fields, new SequenceReader(text, new StringReader("\n" + END)))
                .iterator();
    }

    @Nullable
    String @Nullable [] next() throws IOException {
        while (records.hasNext()) {
            @Nullable String[] record = records.next();
            String last = record.length == 0 ? null : record[record.length - 1];
            if (END.equals(last)) {
                return null;
            }
            if (last != null && last.endsWith(END)) {
                throw new IOException("The quote that opens field " + record.length + " is never closed");
            }
            if (fields.hasValue) {
                return record;
            }
        }
        return null;
    }

    /** Where the last record starts, counted from 1. */
    long line() {
        return fields.line;
    }

    static boolean isBlank(@Nullable String field) {
        return field == null || field.isBlank();
    }

    private static final class Fields extends AbstractBaseCsvCallbackHandler<@Nullable String[]> {
        private final List<@Nullable String> texts = new ArrayList<>();
        private final boolean spaced;
        private long line;
        private boolean hasValue;

        Fields(boolean spaced) {
            this.spaced = spaced;
        }

        @Override
        protected void handleBegin(long startingLine) {
            line = startingLine;
            hasValue = false;
            texts.clear();
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (index == Constants.MAX_COLUMNS) {
                throw new UserError("There are more than " + index + " fields");
            }
            int gap = spaced && !quoted && length > 0 && buffer[offset] == ' ' ? 1 : 0;
            String text = length == gap && !quoted ? null : new String(buffer, offset + gap, length - gap);
            hasValue |= quoted || !isBlank(text);
            texts.add(text);
        }

        @Override
        protected @Nullable String[] buildRecord() {
            return texts.toArray(new String[0]);
        }
    }
}
