package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.RowStream;
import dev.biengine.accelerator.storage.Slice;
import java.util.List;

/** Cuts slices into batches on one thread. Where scan filters thin the rows out, it fills batches up again. */
final class Scanner {
    private final List<ScanFilter> filters;
    private final ScanFilter[] needed;
    private final Frame frame;
    private final Sink sink;
    private final int[] selected;

    Scanner(List<ScanFilter> filters, Frame frame, Sink sink) {
        this.filters = filters;
        this.frame = frame;
        this.sink = sink;
        needed = new ScanFilter[filters.size()];
        selected = new int[filters.isEmpty() ? 0 : 2 * frame.capacity()];
    }

    void scan(int morsel, Slice slice) {
        RowStream stream = slice.stream();
        if (stream != null) {
            stream.read(slice.from(), slice.to(), piece -> scan(morsel, piece));
            return;
        }
        int neededCount = 0;
        for (ScanFilter filter : filters) {
            if (!filter.matchesAll(slice)) {
                needed[neededCount++] = filter;
            }
        }
        frame.enter(morsel, slice.chunks());
        if (neededCount == 0) {
            scanAll(slice);
        } else {
            scanMatching(slice, neededCount);
        }
    }

    private void scanAll(Slice slice) {
        for (int from = slice.from(); from < slice.to(); from += frame.capacity()) {
            frame.start(from, Math.min(frame.capacity(), slice.to() - from));
            sink.push(frame);
        }
    }

    private void scanMatching(Slice slice, int filterCount) {
        ColumnChunk[] chunks = slice.chunks();
        int capacity = frame.capacity();
        int pending = 0;
        for (int from = slice.from(); from < slice.to(); from += capacity) {
            int to = Math.min(from + capacity, slice.to());
            int end = chunks[needed[0].column()].select(needed[0].match(), from, to, selected, pending);
            for (int i = 1; i < filterCount && end > pending; i++) {
                end = chunks[needed[i].column()].refine(needed[i].match(), selected, pending, end);
            }
            pending = end;
            if (pending >= capacity) {
                emit(capacity);
                pending -= capacity;
                System.arraycopy(selected, capacity, selected, 0, pending);
            }
        }
        if (pending > 0) {
            emit(pending);
        }
    }

    private void emit(int count) {
        frame.start(selected, count);
        sink.push(frame);
    }
}
