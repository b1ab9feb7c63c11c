package dev.wavesmith.ireeprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Text from a bundle. It is kept as bytes, since the format does not promise UTF-8. */
public final class Name {
    public static final Name EMPTY = of("");

    private final byte[] bytes;
    private final String text;
    // Threads that race to make it do no harm.
    private volatile byte @Nullable [] json;

    Name(byte[] bytes) {
        this.bytes = bytes;
        this.text = new String(bytes, UTF_8);
    }

    public static Name of(String text) {
        return new Name(text.getBytes(UTF_8));
    }

    public boolean isEmpty() {
        return bytes.length == 0;
    }

    /** The bytes as they were recorded. Callers must not change them. */
    public byte[] bytes() {
        return bytes;
    }

    /** A JSON string with its quotes, in which U+FFFD stands for what is not UTF-8. Callers must not change it. */
    public byte[] json() {
        byte[] quoted = json;
        if (quoted == null) json = quoted = quote(text).getBytes(UTF_8);
        return quoted;
    }

    @Override
    public String toString() {
        return text;
    }

    /** IREE's tools write escapes in lower case, which Jackson's encoder cannot. */
    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int shortEscape = "\"\\\b\f\n\r\t".indexOf(c);
            if (shortEscape >= 0) quoted.append('\\').append("\"\\bfnrt".charAt(shortEscape));
            else if (c < ' ') quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            else quoted.append(c);
        }
        return quoted.append('"').toString();
    }
}
