package dev.wavesmith.iree.row;

import dev.wavesmith.base.TextBuffer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Doubles as C's printf writes them. It rounds the exact binary value, which Java's formatter does not. */
public final class Decimals {
    private static final int SIGNIFICANT = 17;
    private static final int SMALLEST_PLAIN_EXPONENT = -4;

    private Decimals() {}

    /** Appends a finite value as {@code %.Nf} does. */
    public static void appendFixed(TextBuffer out, double value, int places) {
        long scale = Math.powExact(10L, places);
        long whole = (long) value;
        double scaled = (value - (double) whole) * (double) scale;
        boolean nearTie = Math.abs(scaled - Math.rint(scaled)) > 0.499;
        if (value < 0 || value >= 0x1p62 || nearTie) {
            out.append(new BigDecimal(value)
                    .setScale(places, RoundingMode.HALF_EVEN)
                    .toPlainString());
            return;
        }
        long fraction = Math.round(scaled);
        if (fraction == scale) appendScaled(out, whole + 1, 0, scale);
        else appendScaled(out, whole, fraction, scale);
    }

    /** Appends {@code whole} and {@code fraction / scale}, where the scale is a power of ten. */
    public static void appendScaled(TextBuffer out, long whole, long fraction, long scale) {
        out.append(whole).append('.');
        for (long digit = scale / 10; digit > 1 && digit > fraction; digit /= 10) out.append('0');
        out.append(fraction);
    }

    /** A finite value as {@code %.17g} writes it. */
    public static String general(double value) {
        if (value == 0) return Double.compare(value, 0.0) < 0 ? "-0" : "0";
        BigDecimal rounded = new BigDecimal(value, new MathContext(SIGNIFICANT, RoundingMode.HALF_EVEN));
        rounded = rounded.stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < SIGNIFICANT) return rounded.toPlainString();
        return rounded.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
