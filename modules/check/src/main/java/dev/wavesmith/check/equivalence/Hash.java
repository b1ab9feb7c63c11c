package dev.wavesmith.check.equivalence;

/** Builds the 64-bit hashes that stand for values. Two different ones collide about once in 2^64. */
final class Hash {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
    private static final long MULTIPLIER = 0xd6e8feb86659fd93L;
    private static final int HALF = 32;

    private Hash() {}

    /** Extends a hash. It is one-to-one in each argument, and swapping them gives another result. */
    static long of(long hash, long next) {
        return scramble((hash + 1) * GOLDEN_RATIO + scramble(next));
    }

    static long of(long hash, String text) {
        long result = of(hash, text.length());
        for (int i = 0; i < text.length(); i++) result = of(result, text.charAt(i));
        return result;
    }

    private static long scramble(long value) {
        long mixed = (value ^ value >>> HALF) * MULTIPLIER;
        mixed = (mixed ^ mixed >>> HALF) * MULTIPLIER;
        return mixed ^ mixed >>> HALF;
    }
}
