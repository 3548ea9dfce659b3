package dev.biengine.plugin.workload;

import dev.biengine.plugin.beside.SideFile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.engine.Database;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.StringDataType;
import org.slf4j.LoggerFactory;

/** Version 1 of the stored workload: two maps in H2's own file, which are read for as long as there is no later one. */
record WorkloadMaps(Database database) {
    private static final String TABLES = "biEngine.tables";
    private static final String QUERIES = "biEngine.queries";
    private static final String VERSION_KEY = "";
    private static final byte[] VERSION = {1};

    boolean exist() {
        return store().hasMap(TABLES) || store().hasMap(QUERIES);
    }

    /** Leaves out what is damaged. */
    StoredWorkload read() {
        return new StoredWorkload(
                read(TABLES, TableUseForm::read), read(QUERIES, in -> ShapeStatisticsForm.read(database, 1, in)));
    }

    /** Writes to H2's store. */
    void remove() {
        for (String name : List.of(TABLES, QUERIES)) {
            if (store().hasMap(name)) {
                store().removeMap(open(name));
            }
        }
    }

    private <T> List<T> read(String name, SideFile.Reader<T> form) {
        List<T> records = new ArrayList<>();
        Map<String, byte[]> stored = contents(name);
        if (Arrays.equals(stored.remove(VERSION_KEY), VERSION)) {
            for (byte[] bytes : stored.values()) {
                try {
                    records.add(form.read(new DataInputStream(new ByteArrayInputStream(bytes))));
                } catch (IOException | IllegalArgumentException e) {
                    LoggerFactory.getLogger(WorkloadMaps.class).warn("Skipped a damaged record of {}", name, e);
                }
            }
        }
        return records;
    }

    private Map<String, byte[]> contents(String name) {
        // Keeps H2 from reusing the space of the pages that are read.
        MVStore.TxCounter usage = store().registerVersionUsage();
        try {
            return store().hasMap(name) ? new HashMap<>(open(name)) : new HashMap<>();
        } finally {
            store().deregisterVersionUsage(usage);
        }
    }

    private MVMap<String, byte[]> open(String name) {
        return store().openMap(
                        name,
                        new MVMap.Builder<String, byte[]>()
                                .keyType(StringDataType.INSTANCE)
                                .valueType(ByteArrayDataType.INSTANCE));
    }

    private MVStore store() {
        return database.getStore().getMvStore();
    }
}
