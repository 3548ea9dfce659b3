package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.jspecify.annotations.Nullable;

/** An Avro container file of records. */
final class AvroRows extends RecordRows {
    private final long size;
    private final DataFileReader<Object> reader;

    AvroRows(InputFile file) throws IOException {
        super(file);
        this.size = file.size();
        // The fast reader would instantiate the Java classes that a schema names.
        GenericData plain = new GenericData().setFastReaderEnabled(false);
        this.reader = new DataFileReader<>(file.path().toFile(), new GenericDatumReader<>(null, null, plain));
        Schema schema = reader.getSchema();
        if (schema.getType() != Schema.Type.RECORD) {
            throw new UserError(
                    file.path() + ": The file holds values of the type " + schema.getName() + ", not records");
        }
        for (Schema.Field field : schema.getFields()) {
            addColumn(field.name(), () -> AvroTypes.field(field, Set.of(schema.getFullName())));
        }
    }

    @Override
    @Nullable
    Object nextRecord() throws IOException {
        if (reader.hasNext()) {
            return reader.next();
        }
        // Avro takes half a block for the end of the file.
        if (reader.previousSync() != size) {
            throw new EOFException();
        }
        return null;
    }

    @Override
    public long bytesRead() {
        return reader.previousSync();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
