package dev.wavesmith.sqtt.token;

/** A run of tokens with their times, as primitives. It is filled again and again. */
public final class TokenBatch {
    /** For each token its word, then its time above its type. */
    final long[] cells;

    int size;

    public TokenBatch(int capacity) {
        cells = new long[2 * capacity];
    }

    static long stamp(long time, int type) {
        return time << 8 | type;
    }

    public int size() {
        return size;
    }

    public int capacity() {
        return cells.length / 2;
    }

    public long word(int index) {
        return cells[2 * index];
    }

    public long time(int index) {
        return cells[2 * index + 1] >> 8;
    }

    public TokenType type(int index) {
        return TokenType.of(typeOrdinal(index));
    }

    /** The type as a number, for loops in which looking up the enum would show. */
    public int typeOrdinal(int index) {
        return (int) cells[2 * index + 1] & 0xFF;
    }

    public void add(TokenBatch other, int index) {
        cells[2 * size] = other.cells[2 * index];
        cells[2 * size + 1] = other.cells[2 * index + 1];
        size++;
    }

    void add(TokenType type, long time, long word) {
        cells[2 * size] = word;
        cells[2 * size + 1] = stamp(time, type.ordinal());
        size++;
    }

    public void clear() {
        size = 0;
    }

    /** Moves each token of this type ahead of the other tokens of its cycle. */
    public void moveFirstInCycle(TokenType type) {
        for (int index = 1; index < size; index++) {
            long stamp = cells[2 * index + 1];
            if (stamp != stamp(time(index - 1), type.ordinal())) continue;
            long word = word(index);
            int to = index;
            for (; to > 0 && time(to - 1) == stamp >> 8 && cells[2 * to - 1] != stamp; to--) {
                cells[2 * to] = cells[2 * to - 2];
                cells[2 * to + 1] = cells[2 * to - 1];
            }
            cells[2 * to] = word;
            cells[2 * to + 1] = stamp;
        }
    }
}
