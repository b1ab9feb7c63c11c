package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Texts;
import java.math.BigDecimal;
import java.math.MathContext;

/** What a number counts, and how it reads in a sentence. */
public enum Unit {
    NANOS(1000, "ns us ms s"),
    TICKS(1, "ticks"),
    BYTES(1024, "B KiB MiB GiB TiB");

    private static final MathContext DIGITS = new MathContext(4);

    private final int step;
    private final String symbols;

    Unit(int step, String symbols) {
        this.step = step;
        this.symbols = symbols;
    }

    public String symbol() {
        return symbols.split(" ", -1)[0];
    }

    /** Such as "1.25 ms" or "64 KiB". */
    public String format(long amount) {
        String[] names = symbols.split(" ", -1);
        int power = 0;
        double scaled = (double) amount;
        for (; power + 1 < names.length && Math.abs(scaled) >= step; power++) scaled /= step;
        if (power == 0) return Texts.grouped(amount) + " " + names[0];
        return new BigDecimal(scaled, DIGITS).stripTrailingZeros().toPlainString() + " " + names[power];
    }
}
