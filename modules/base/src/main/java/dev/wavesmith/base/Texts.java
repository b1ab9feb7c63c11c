package dev.wavesmith.base;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text as users save it, and as a terminal may safely show it. */
public final class Texts {
    private Texts() {}

    /** Reads a UTF-8 file without its byte order mark. */
    public static String read(Path file) {
        try {
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** Replaces control characters, so that a name from a file cannot break a line or drive the terminal. */
    public static String printable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) return text.replaceAll("\\p{Cc}", "?");
        }
        return text;
    }

    /** Cuts {@code text} to at most {@code width} characters, and marks the cut. */
    public static String shorten(String text, int width) {
        return text.length() <= width ? text : text.substring(0, width - 3) + "...";
    }

    /** Writes a count with commas between the thousands. */
    public static String grouped(long count) {
        StringBuilder digits = new StringBuilder().append(count);
        for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) digits.insert(at, ',');
        return digits.toString();
    }

    /** Writes "1 wave" or "1,024 waves". */
    public static String count(long count, String noun) {
        if (count == 1) return "1 " + noun;
        return grouped(count) + " " + noun + (noun.endsWith("ch") || noun.endsWith("s") ? "es" : "s");
    }

    /** Writes a share with one decimal, such as "12.5%". */
    public static String percent(long part, long whole) {
        long tenths = whole == 0 ? 0 : Math.round(1000.0 * part / whole);
        return (tenths < 0 ? "-" : "") + Math.abs(tenths / 10) + "." + Math.abs(tenths % 10) + "%";
    }
}
