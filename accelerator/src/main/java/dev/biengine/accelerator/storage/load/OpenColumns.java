package dev.biengine.accelerator.storage.load;

import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.memory.Shared;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** What one statement reads of a table, and the holds that keep it readable. */
public final class OpenColumns implements TableData {
    private final Format[] formats;
    private final int segmentCount;
    private final Statistics[] bounds;
    private final List<Slice> slices = new ArrayList<>();
    private final List<Shared> holds = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private boolean resident;
    private long bytes;
    private long heldBytes;
    private Runnable onStreaming = () -> {};
    private Runnable afterClose = () -> {};

    /** Becomes a holder of the formats. */
    OpenColumns(Format[] formats, int segmentCount) {
        this.segmentCount = segmentCount;
        this.formats = formats.clone();
        this.bounds = new Statistics[formats.length];
        Arrays.fill(bounds, Statistics.EMPTY);
        for (Format format : formats) {
            format.retain();
            hold(format, format.bytes());
        }
        bytes = heldBytes;
    }

    /** Takes over a hold that keeps so many bytes from being evicted. */
    void hold(Shared held, long size) {
        holds.add(held);
        heldBytes += size;
    }

    /** Counts a chunk of the {@code index}th column. */
    void include(int index, Statistics statistics, long size) {
        bounds[index] = bounds[index].plus(statistics);
        bytes += size;
    }

    void add(Slice slice) {
        slices.add(slice);
    }

    void noteResident() {
        resident = true;
    }

    void noteStreaming() {
        onStreaming.run();
    }

    public long heldBytes() {
        return heldBytes;
    }

    /** Makes this a statement's. {@code whenStreaming} runs whenever rows are read from the host. */
    public void open(Runnable whenStreaming, Runnable whenClosed) {
        onStreaming = whenStreaming;
        afterClose = whenClosed;
    }

    @Override
    public Domain domain(int index) {
        return bounds[index].toDomain(formats[index].type(), formats[index].codec());
    }

    @Override
    public List<Slice> slices() {
        return slices;
    }

    @Override
    public int segmentCount() {
        return segmentCount;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            if (resident) {
                Arrays.stream(formats).forEach(Format::rest);
            }
            holds.forEach(Shared::close);
            afterClose.run();
        }
    }
}
