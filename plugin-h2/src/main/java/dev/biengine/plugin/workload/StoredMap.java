package dev.biengine.plugin.workload;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.StringDataType;
import org.slf4j.LoggerFactory;

/**
 * Records in a map of their own in H2's file, which plain H2 copies and otherwise ignores. Unlike a table, it needs no
 * transaction or lock, and writing it changes none of the modification ids that kept results depend on. Not
 * thread-safe.
 */
final class StoredMap<T> {
    private static final String VERSION_KEY = "";
    private static final byte[] VERSION = {1};

    /** How one record is stored. */
    interface Form<T> {
        /** Not empty. */
        String key(T record);

        void write(T record, DataOutput out) throws IOException;

        T read(DataInput in) throws IOException;
    }

    private final MVStore store;
    private final String name;
    private final Form<T> form;

    StoredMap(MVStore store, String name, Form<T> form) {
        this.store = store;
        this.name = name;
        this.form = form;
    }

    /** Leaves out what is damaged, and all of a later format. */
    List<T> read() {
        List<T> records = new ArrayList<>();
        Map<String, byte[]> stored = contents();
        if (!isOurFormat(stored)) {
            LoggerFactory.getLogger(StoredMap.class)
                    .warn("{} is in another release's format, and is neither read nor written", name);
            return records;
        }
        stored.remove(VERSION_KEY);
        for (byte[] bytes : stored.values()) {
            try {
                records.add(form.read(new DataInputStream(new ByteArrayInputStream(bytes))));
            } catch (IOException | IllegalArgumentException e) {
                LoggerFactory.getLogger(StoredMap.class).warn("Skipped a damaged record of {}", name, e);
            }
        }
        return records;
    }

    /** Makes these the records, and returns whether that changed any. They are durable with the store's next commit. */
    boolean write(List<T> records) {
        Map<String, byte[]> stored = contents();
        if (!isOurFormat(stored) || (stored.isEmpty() && records.isEmpty())) {
            return false;
        }
        Map<String, byte[]> wanted = new HashMap<>();
        records.forEach(record -> wanted.put(form.key(record), bytesOf(record)));
        MVMap<String, byte[]> map = open();
        // First, since the store may commit at any moment.
        if (stored.remove(VERSION_KEY) == null) {
            map.put(VERSION_KEY, VERSION);
        }
        List<String> gone =
                stored.keySet().stream().filter(key -> !wanted.containsKey(key)).toList();
        wanted.entrySet().removeIf(entry -> Arrays.equals(entry.getValue(), stored.get(entry.getKey())));
        gone.forEach(map::remove);
        map.putAll(wanted);
        return !gone.isEmpty() || !wanted.isEmpty();
    }

    void delete() {
        if (store.hasMap(name)) {
            store.removeMap(open());
        }
    }

    private static boolean isOurFormat(Map<String, byte[]> stored) {
        return stored.isEmpty() || Arrays.equals(stored.get(VERSION_KEY), VERSION);
    }

    private Map<String, byte[]> contents() {
        // Keeps H2 from reusing the space of the pages that are read.
        MVStore.TxCounter usage = store.registerVersionUsage();
        try {
            return store.hasMap(name) ? new HashMap<>(open()) : new HashMap<>();
        } finally {
            store.deregisterVersionUsage(usage);
        }
    }

    private MVMap<String, byte[]> open() {
        return store.openMap(
                name,
                new MVMap.Builder<String, byte[]>()
                        .keyType(StringDataType.INSTANCE)
                        .valueType(ByteArrayDataType.INSTANCE));
    }

    private byte[] bytesOf(T record) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            form.write(record, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
