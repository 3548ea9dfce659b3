package dev.biengine.plugin.workload;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.Database;

/** The contents of the workload's file, as docs/stored-data.md describes them. */
record StoredWorkload(List<TableUse> tables, List<ShapeStatistics> shapes) {
    private static final int VERSION = 2;

    static StoredWorkload read(Database database, DataInput in) throws IOException {
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("It has format version " + version + ", and this release reads version " + VERSION);
        }
        List<TableUse> tables = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            tables.add(TableUseForm.read(in));
        }
        List<ShapeStatistics> shapes = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            shapes.add(ShapeStatisticsForm.read(database, version, in));
        }
        return new StoredWorkload(tables, shapes);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(VERSION);
        out.writeInt(tables.size());
        for (TableUse table : tables) {
            TableUseForm.write(table, out);
        }
        out.writeInt(shapes.size());
        for (ShapeStatistics shape : shapes) {
            ShapeStatisticsForm.write(shape, out);
        }
    }

    boolean isEmpty() {
        return tables.isEmpty() && shapes.isEmpty();
    }
}
