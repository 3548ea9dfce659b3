package dev.biengine.plugin.workload;

import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.plugin.job.TableName;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The stored form of a table's use. */
final class TableUseForm {
    private TableUseForm() {}

    static void write(TableUse use, DataOutput out) throws IOException {
        out.writeUTF(use.table().schema());
        out.writeUTF(use.table().table());
        out.writeLong(use.lastUsed().toEpochMilli());
        out.writeInt(use.columns().size());
        for (Map.Entry<String, ColumnUse> column : new TreeMap<>(use.columns()).entrySet()) {
            ColumnDemand demand = column.getValue().demand();
            out.writeUTF(column.getKey());
            out.writeDouble(demand.rows().from());
            out.writeDouble(demand.rows().to());
            out.writeLong(demand.chunkBytes());
            out.writeLong(demand.dictionaryBytes());
            out.writeLong(column.getValue().lastUsed().toEpochMilli());
        }
    }

    static TableUse read(DataInput in) throws IOException {
        TableName table = new TableName(in.readUTF(), in.readUTF());
        Instant lastUsed = Instant.ofEpochMilli(in.readLong());
        Map<String, ColumnUse> columns = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            ColumnDemand demand =
                    new ColumnDemand(new RowSpan(in.readDouble(), in.readDouble()), in.readLong(), in.readLong());
            columns.put(name, new ColumnUse(demand, Instant.ofEpochMilli(in.readLong()), true));
        }
        return new TableUse(table, lastUsed, columns);
    }
}
