package dev.biengine.accelerator.key;

/** Numbers the members of a bitmap in ascending order. It takes 1.5 bits per possible key, so it stays in the cache. */
public final class RankedBitmap implements KeyLookup {
    private final long[] bits;
    private final int[] membersBefore;
    private final int size;

    public RankedBitmap(long[] bits) {
        this.bits = bits;
        membersBefore = new int[bits.length];
        int members = 0;
        for (int word = 0; word < bits.length; word++) {
            membersBefore[word] = members;
            members += Long.bitCount(bits[word]);
        }
        size = members;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void find(long[][] words, int count, long[] numbers) {
        long[] keys = words[0];
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            long index = key >>> 6;
            if (index < bits.length && (bits[(int) index] >>> key & 1) != 0) {
                numbers[i] = (long) membersBefore[(int) index] + Long.bitCount(bits[(int) index] & ~(-1L << key));
            } else {
                numbers[i] = ABSENT;
            }
        }
    }
}
