package dev.wavesmith.markers;

import java.util.HexFormat;

/**
 * Keeps any name from breaking its row. The format has no escapes of its own, so the few characters that matter are
 * written as in a URL, which a reader that knows nothing of this still shows legibly.
 */
final class Escapes {
    private static final String ROW_ENDS = "\0\n\r";
    /** Only these are decoded, so that a name like {@code 5%faster} from AMD's pass stays as it is. */
    private static final String ESCAPABLE = ROW_ENDS + "@%_";

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Escapes() {}

    static String name(String name) {
        String escaped = escape(name, ROW_ENDS + "@");
        // Readers take any point with this prefix for an address trace.
        return escaped.startsWith(AddressTrace.NAME_PREFIX) ? escaped.replaceFirst("_", code('_')) : escaped;
    }

    static String location(String location) {
        return escape(location, ROW_ENDS);
    }

    static String decode(String text) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            int escaped = escapeAt(text, i);
            plain.append(escaped < 0 ? text.charAt(i) : (char) escaped);
            if (escaped >= 0) i += 2;
        }
        return plain.toString();
    }

    private static String escape(String text, String unsafe) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (unsafe.indexOf(c) >= 0 || escapeAt(text, i) >= 0) escaped.append(code(c));
            else escaped.append(c);
        }
        return escaped.toString();
    }

    /** The character whose escape starts at {@code at}, or -1. */
    private static int escapeAt(String text, int at) {
        if (text.charAt(at) != '%') return -1;
        for (int i = 0; i < ESCAPABLE.length(); i++) {
            if (text.startsWith(code(ESCAPABLE.charAt(i)), at)) return ESCAPABLE.charAt(i);
        }
        return -1;
    }

    private static String code(char c) {
        return "%" + HEX.toHexDigits((byte) c);
    }
}
