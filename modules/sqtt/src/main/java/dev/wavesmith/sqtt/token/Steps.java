package dev.wavesmith.sqtt.token;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A table from the next 16 bits of a trace to one step of the reader's inner loop. A step passes at most one token that
 * is kept, and all dropped ones around it that those bits show; so the loop has no branch on the type of a token. An
 * entry is worked out when it is first needed. Threads may race to do so, since they find the same.
 */
final class Steps {
    static final int INDEX_BITS = 16;

    /** The loop finds its next index in the word that it has. */
    private static final int LONGEST = BitWindow.SURE_BITS - INDEX_BITS;

    // An entry's fields, from the low bit: its length, whether it keeps a token, where that starts, and its stamp.
    private static final int LENGTH_MASK = 63;
    private static final int KEEPS = 1 << 6;
    private static final int OFFSET_SHIFT = 8;
    private static final int STAMP_SHIFT = 16;
    /** A step of no length, for a token that needs more than a table can say. */
    private static final int SPECIAL = 1 << 7;

    private static final Map<List<?>, Steps> TABLES = new ConcurrentHashMap<>();

    private final TokenFormat format;
    private final Set<TokenType> kept;
    private final int[] entries = new int[1 << INDEX_BITS];

    private Steps(TokenFormat format, Set<TokenType> kept) {
        this.format = format;
        this.kept = kept;
    }

    static Steps of(Family family, Set<TokenType> kept) {
        Set<TokenType> types = EnumSet.copyOf(kept);
        return TABLES.computeIfAbsent(List.of(family, types), _ -> new Steps(family.format(), types));
    }

    /** Takes known steps from bit {@code from} of {@code bytes} until {@code end}, and returns the bit that it reached. */
    int walk(byte[] bytes, int from, int end, long time, TokenBatch batch) {
        int[] table = entries;
        long[] cells = batch.cells;
        int cell = 2 * batch.size;
        int at = from;
        long stamp = TokenBatch.stamp(time, 0);
        // Taking each index from the word before keeps the read of memory off the chain of dependencies.
        int step = table[(char) BitWindow.read(bytes, at)];
        while (at < end && (step & LENGTH_MASK) != 0) {
            long word = BitWindow.read(bytes, at);
            stamp = (stamp & ~TokenBatch.TYPE_MASK) + (step >>> STAMP_SHIFT);
            cells[cell + 1] = stamp;
            cells[cell] = word >>> (step >>> OFFSET_SHIFT);
            cell += (step & KEEPS) >>> 5;
            at += step & LENGTH_MASK;
            step = table[(char) (word >>> step)];
        }
        batch.size = cell / 2;
        batch.lastTime = stamp >> TokenBatch.TYPE_BITS;
        return at;
    }

    /** Fills in the entry for the bits that start {@code word}. Returns false if it was there already. */
    boolean learn(long word) {
        int index = (int) word & (entries.length - 1);
        if (entries[index] != 0) return false;
        entries[index] = step(index);
        return true;
    }

    private int step(int bits) {
        int length = 0;
        int delta = 0;
        int keptToken = 0;
        int keptType = 0;
        while (length < INDEX_BITS) {
            int token = bits >>> length;
            Layout layout = format.layoutAt(token);
            if (!isDecided(token, INDEX_BITS - length)
                    || isSpecial(layout, token)
                    || length + layout.length() > LONGEST) break;
            // Most of gfx9's MISC tokens have no kind, and only make time pass.
            boolean keep = kept.contains(
                    layout.has(Field.KIND) && layout.type() == TokenType.MISC ? TokenType.TIME : layout.type());
            // A step has one time, so nothing may pass after its token.
            if (keptToken != 0 && (keep || format.delta(layout, token) > 0)) break;
            if (keep) {
                keptToken = KEEPS | length << OFFSET_SHIFT;
                keptType = layout.type().ordinal();
            }
            delta += format.delta(layout, token);
            length += layout.length();
        }
        return length == 0 ? SPECIAL : (int) TokenBatch.stamp(delta, keptType) << STAMP_SHIFT | keptToken | length;
    }

    /** Whether a token's first {@code known} bits give its type and its delta, whatever follows them. */
    private boolean isDecided(int token, int known) {
        Layout layout = format.layoutAt(token);
        for (int unknown = 1; known < Byte.SIZE && unknown < 1 << (Byte.SIZE - known); unknown++) {
            if (!format.layoutAt(token | unknown << known).equals(layout)) return false;
        }
        return format.delta(layout, token) == format.delta(layout, token | -1L << known);
    }

    private boolean isSpecial(Layout layout, int token) {
        return switch (layout.type()) {
            case TIMESTAMP -> true;
            case MISC -> layout.bits(Field.KIND).isSet(token);
            default -> format.isExtensible(layout);
        };
    }
}
