package dev.wavesmith.sqtt.token;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/**
 * One family's form of one token. A token is handled as a 64-bit word: its first 64 bits, or its last if it is longer.
 */
public final class Layout {
    private final TokenType type;
    private final int prefix;
    private final int prefixLength;
    private final int length;
    private final int baseDelta;
    private final Bits[] fields = new Bits[Field.values().length];

    /** Reads a row of {@link Layouts}. */
    Layout(String row) {
        StringTokenizer cells = new StringTokenizer(row, " =");
        type = TokenType.valueOf(cells.nextToken());
        String prefixBits = cells.nextToken();
        prefix = Integer.parseInt(prefixBits, 2);
        prefixLength = prefixBits.length();
        length = Integer.parseInt(cells.nextToken());
        Arrays.fill(fields, Bits.ABSENT);
        int base = 0;
        while (cells.hasMoreTokens()) {
            String name = cells.nextToken();
            String value = cells.nextToken();
            if (name.equals("base")) base = Integer.parseInt(value);
            else fields[Field.valueOf(name.toUpperCase(Locale.ROOT)).ordinal()] = range(value);
        }
        baseDelta = base;
    }

    private Bits range(String highAndLow) {
        int colon = highAndLow.indexOf(':');
        int low = Integer.parseInt(highAndLow.substring(colon + 1));
        int high = colon < 0 ? low : Integer.parseInt(highAndLow.substring(0, colon));
        return Bits.range(high - bitsBeforeWord(), low - bitsBeforeWord());
    }

    public TokenType type() {
        return type;
    }

    /** The length in bits, without any extension bytes. */
    public int length() {
        return length;
    }

    public Bits bits(Field field) {
        return fields[field.ordinal()];
    }

    public boolean has(Field field) {
        return bits(field).mask() != 0;
    }

    public List<Field> fields() {
        return Arrays.stream(Field.values()).filter(this::has).toList();
    }

    int prefix() {
        return prefix;
    }

    int prefixLength() {
        return prefixLength;
    }

    int baseDelta() {
        return baseDelta;
    }

    int bitsBeforeWord() {
        return Math.max(0, length - Long.SIZE);
    }
}
