package dev.wavesmith.base;

import java.math.BigInteger;

/** Arithmetic on {@code long}s that hold unsigned 64-bit numbers. */
public final class Unsigned {
    public static final long MAX = -1;

    private Unsigned() {}

    public static boolean isLess(long a, long b) {
        return a + Long.MIN_VALUE < b + Long.MIN_VALUE;
    }

    public static long min(long a, long b) {
        return isLess(b, a) ? b : a;
    }

    public static long max(long a, long b) {
        return isLess(a, b) ? b : a;
    }

    /** Adds to a total that comes from an input, which must be damaged if it needs more than 64 bits. */
    public static long add(long total, long value) {
        long sum = total + value;
        if (isLess(sum, total)) throw new InputException("a total exceeds 64 bits; the input must be damaged");
        return sum;
    }

    public static double toDouble(long value) {
        // The lowest bit is kept through the halving, since it decides how the result is rounded.
        return value >= 0 ? (double) value : 2.0 * (double) (value >>> 1 | (value & 1));
    }

    public static BigInteger toBig(long value) {
        return value >= 0
                ? BigInteger.valueOf(value)
                : BigInteger.valueOf(value & Long.MAX_VALUE).setBit(Long.SIZE - 1);
    }
}
