package dev.wavesmith.sqtt.token;

/** A run of tokens with their times, as primitives. It is filled again and again. */
public final class TokenBatch {
    static final int TYPE_BITS = 6;
    static final int TYPE_MASK = (1 << TYPE_BITS) - 1;

    /** For each token its word, then its time above its type. */
    final long[] cells;

    int size;
    /** The time after the last step into this batch, which may have kept no token. */
    long lastTime;

    public TokenBatch(int capacity) {
        this(new long[2 * capacity]);
    }

    private TokenBatch(long[] cells) {
        this.cells = cells;
    }

    /** An empty batch in the same memory, to which some of these tokens may be added in their order. */
    public TokenBatch overlay() {
        return new TokenBatch(cells);
    }

    static long stamp(long time, int type) {
        return time << TYPE_BITS | type;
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
        return cells[2 * index + 1] >> TYPE_BITS;
    }

    public TokenType type(int index) {
        return TokenType.of(typeOrdinal(index));
    }

    /** The type as a number, for loops in which looking up the enum would show. */
    public int typeOrdinal(int index) {
        return (int) cells[2 * index + 1] & TYPE_MASK;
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
        for (int index = nextLateInCycle(type, 1); index < size; index = nextLateInCycle(type, index + 1)) {
            long word = word(index);
            long stamp = cells[2 * index + 1];
            int to = index;
            for (; to > 0 && time(to - 1) == stamp >> TYPE_BITS && cells[2 * to - 1] != stamp; to--) {
                cells[2 * to] = cells[2 * to - 2];
                cells[2 * to + 1] = cells[2 * to - 1];
            }
            cells[2 * to] = word;
            cells[2 * to + 1] = stamp;
        }
    }

    private int nextLateInCycle(TokenType type, int from) {
        int ordinal = type.ordinal();
        for (int cell = 2 * from + 1; cell < 2 * size; cell += 2) {
            if (cells[cell] == ((cells[cell - 2] & ~TYPE_MASK) | ordinal)) return cell / 2;
        }
        return size;
    }
}
