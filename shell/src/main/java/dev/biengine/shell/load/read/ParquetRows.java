package dev.biengine.shell.load.read;

import java.io.IOException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file, of which one row group is in memory at a time. */
final class ParquetRows extends RecordRows {
    private final double bytesPerRow;
    private final ParquetFileReader reader;
    private final MessageType schema;
    private @Nullable RecordReader<Group> rowGroup;
    private long rowsLeftInGroup;

    ParquetRows(InputFile file) throws IOException {
        super(file);
        this.reader = ParquetFileReader.open(
                new LocalInputFile(file.path()) {
                    /** Parquet starts its messages with this, and ours have named the file by then. */
                    @Override
                    public String toString() {
                        return "It";
                    }
                },
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(new ParquetCodecs())
                        .usePageChecksumVerification()
                        .build());
        this.schema = reader.getFileMetaData().getSchema();
        this.bytesPerRow = (double) file.size() / reader.getRecordCount();
        for (int i = 0; i < schema.getFieldCount(); i++) {
            int field = i;
            addColumn(schema.getFieldName(field), () -> ParquetTypes.field(schema, field));
        }
    }

    @Override
    @Nullable
    Object nextRecord() throws IOException {
        while (rowGroup == null || rowsLeftInGroup == 0) {
            rowGroup = null;
            PageReadStore pages = reader.readNextRowGroup();
            if (pages == null) {
                return null;
            }
            rowsLeftInGroup = pages.getRowCount();
            rowGroup = new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
                    .getColumnIO(schema)
                    .getRecordReader(pages, new GroupRecordConverter(schema));
        }
        rowsLeftInGroup--;
        return rowGroup.read();
    }

    @Override
    public long bytesRead() {
        return (long) (position() * bytesPerRow);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
