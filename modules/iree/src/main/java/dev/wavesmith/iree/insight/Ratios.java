package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Ratios as they read in a sentence. */
final class Ratios {
    private Ratios() {}

    /** Such as "1.52". */
    static String times(double ratio) {
        return Double.isFinite(ratio)
                ? BigDecimal.valueOf(ratio).setScale(2, RoundingMode.HALF_UP).toPlainString()
                : "?";
    }

    static String times(long part, long whole) {
        return times((double) part / (double) whole);
    }

    /** Such as "+4.5%". */
    static String change(long before, long after) {
        return before == 0 ? "new" : (after >= before ? "+" : "") + Texts.percent(after - before, before);
    }
}
