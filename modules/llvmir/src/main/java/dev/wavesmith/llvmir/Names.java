package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Names and strings as IR writes them: in quotes where needed, with {@code \XX} for a byte. */
public final class Names {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Names() {}

    /** The text of a token such as {@code @name}, {@code %"a b"}, {@code !"key"} or {@code c"text\00"}. */
    public static String decode(String token) {
        if (token.indexOf('"') < 0) return token.startsWith("@") || token.startsWith("%") ? token.substring(1) : token;
        return new String(bytes(token), UTF_8);
    }

    /** Writes text as a quoted string. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
        for (byte b : text.getBytes(UTF_8)) {
            if (b >= ' ' && b <= '~' && b != '"' && b != '\\') quoted.append((char) b);
            else quoted.append('\\').append(HEX.toHexDigits(b));
        }
        return quoted.append('"').toString();
    }

    static byte[] bytes(String quoted) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int end = quoted.length() - 1;
        for (int at = quoted.indexOf('"') + 1; at < end; at++) {
            char c = quoted.charAt(at);
            if (c == '\\' && at + 2 < end && isHexPair(quoted, at + 1)) {
                bytes.write(HexFormat.fromHexDigits(quoted, at + 1, at + 3));
                at += 2;
            } else {
                bytes.write(c);
                if (quoted.startsWith("\\\\", at)) at++;
            }
        }
        return bytes.toByteArray();
    }

    private static boolean isHexPair(String text, int at) {
        return HexFormat.isHexDigit(text.charAt(at)) && HexFormat.isHexDigit(text.charAt(at + 1));
    }
}
