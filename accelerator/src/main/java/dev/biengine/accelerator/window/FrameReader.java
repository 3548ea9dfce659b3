package dev.biengine.accelerator.window;

/**
 * Feeds an aggregate each frame's rows in the order in which the host does. A frame that extends the one before it
 * reuses its state.
 */
abstract class FrameReader {
    /** A shorter frame is read sooner than a tree is climbed. */
    private static final int LONG_FRAME_ROWS = 32;

    private final SortedRows rows;
    private final Frames frames;
    private final boolean backwards;

    FrameReader(SortedRows rows, Frames frames) {
        this.rows = rows;
        this.frames = frames;
        backwards = frames.areReadBackwards();
    }

    /** Forgets all rows. */
    abstract void restart();

    abstract void add(int position);

    /** Takes the rows since the last restart as a position's frame; {@code changed} unless the last frame had them. */
    abstract void finish(int position, boolean changed);

    /** Gives a long frame its result without reading it, if that is the host's to 12 digits. */
    boolean finishUnread(int position, int[] bounds, int count) {
        return false;
    }

    final void readAll() {
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        int stateStart = -1;
        int stateEnd = -1;
        for (int step = 0; step < rows.size(); step++) {
            rows.checkCancelled(step);
            int count = rangesInSteps(step, bounds);
            boolean continues = count == 2 && bounds[0] == stateStart && bounds[1] >= stateEnd;
            if (continues) {
                read(stateEnd, bounds[1]);
            } else if (isLong(bounds, count) && finishUnread(step, bounds, count)) {
                continue;
            } else {
                restart();
                for (int i = 0; i < count; i += 2) {
                    read(bounds[i], bounds[i + 1]);
                }
            }
            finish(position(step), !continues || bounds[1] > stateEnd);
            stateStart = count == 2 ? bounds[0] : -1;
            stateEnd = bounds[1];
        }
    }

    /** Frames that only grow cost little to read, and are the only ones that may be read backwards. */
    private boolean isLong(int[] bounds, int count) {
        return count > 0 && bounds[count - 1] - bounds[0] > LONG_FRAME_ROWS && !frames.onlyGrow();
    }

    /** Steps number the rows in the order in which they are read. A frame that is read backwards has one range. */
    private int rangesInSteps(int step, int[] bounds) {
        int count = frames.ranges(position(step), bounds);
        if (backwards) {
            int start = bounds[0];
            bounds[0] = rows.size() - bounds[1];
            bounds[1] = rows.size() - start;
        }
        return count;
    }

    private int position(int step) {
        return backwards ? rows.size() - 1 - step : step;
    }

    private void read(int from, int to) {
        if (to - from > LONG_FRAME_ROWS) {
            rows.resources().statement().checkCancelled();
        }
        for (int step = from; step < to; step++) {
            add(position(step));
        }
    }
}
