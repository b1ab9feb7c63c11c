package dev.wavesmith.sqtt.token;

import java.util.Set;

/**
 * A table from a token's first byte to all that the reader's inner loop needs of it, packed in one word. With it the
 * loop has no branch that depends on the type of a common token.
 */
final class Steps {
    /** The loop finds the next token's first byte in this token's word. */
    private static final int LONGEST = Long.SIZE - Byte.SIZE;

    private Steps() {}

    static long[] of(TokenFormat format, Set<TokenType> kept) {
        long[] steps = new long[256];
        for (int first = 0; first < steps.length; first++) {
            Layout layout = format.layoutAt(first);
            TokenType type = layout.type();
            if (layout.length() > LONGEST || type == TokenType.TIMESTAMP || format.isExtensible(layout)) {
                steps[first] = special(first);
                continue;
            }
            // Most of gfx9's MISC tokens have no kind, and only make time pass.
            long kindBits = type == TokenType.MISC ? inPlace(layout.bits(Field.KIND)) : 0;
            boolean keep = kept.contains(kindBits != 0 ? TokenType.TIME : type);
            long secondByteMask = inPlace(layout.bits(Field.DELTA)) >>> 8;
            int secondByteWeight = format.delta(layout, 0x100) - format.delta(layout, 0);
            steps[first] = layout.length()
                    | type.ordinal() << 8
                    | (long) format.delta(layout, first) << 16
                    | secondByteMask << 24
                    | (long) secondByteWeight << 32
                    | (keep ? 2L : 0L) << 40
                    | kindBits << 48;
        }
        return steps;
    }

    /** The entry that stops the loop at every token with this first byte. */
    static long special(int first) {
        return (long) first << 48;
    }

    private static long inPlace(Bits bits) {
        return bits.holding(bits.mask());
    }

    /** Whether the token needs more than this table can say. */
    static boolean isSpecial(long step, long word) {
        return (step >>> 48 & word) != 0;
    }

    static int length(long step) {
        return (int) step & 63;
    }

    static int type(long step) {
        return (int) step >>> 8 & 0xFF;
    }

    static int delta(long step, long word) {
        int secondByte = (int) word >>> 8 & (int) step >>> 24;
        return ((int) step >>> 16 & 0xFF) + secondByte * ((int) (step >>> 32) & 0xFF);
    }

    /** How many cells of a batch the token takes: two, or none if it is dropped. */
    static int cells(long step) {
        return (int) (step >>> 40) & 2;
    }
}
