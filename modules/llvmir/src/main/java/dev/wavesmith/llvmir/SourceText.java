package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The bytes of a file, and its name for messages. */
public final class SourceText {
    private static final long MOST_BYTES = 2_000_000_000L;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final String name;
    final byte[] bytes;

    /** Drops a byte order mark, which LLVM's and MLIR's parsers would reject. */
    public SourceText(String name, byte[] bytes) {
        this.name = name;
        int mark = BYTE_ORDER_MARK.length;
        boolean marked = Arrays.equals(bytes, 0, Math.min(mark, bytes.length), BYTE_ORDER_MARK, 0, mark);
        this.bytes = marked ? Arrays.copyOfRange(bytes, mark, bytes.length) : bytes;
    }

    public static SourceText read(Path file) {
        try {
            if (Files.size(file) > MOST_BYTES) throw new InputException(file + ": is larger than the limit of 2 GB");
            return new SourceText(file.toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    public String name() {
        return name;
    }

    public int length() {
        return bytes.length;
    }

    /** The byte at an offset, or 0 past the end. */
    public int byteAt(int offset) {
        return offset < bytes.length ? bytes[offset] & 0xFF : 0;
    }

    /** The text from {@code start} to {@code end}, with one byte in each character. */
    public String slice(int start, int end) {
        return new String(bytes, start, end - start, ISO_8859_1);
    }

    public boolean startsWith(String ascii, int at) {
        if (ascii.length() > bytes.length - at) return false;
        for (int i = 0; i < ascii.length(); i++) {
            if (bytes[at + i] != ascii.charAt(i)) return false;
        }
        return true;
    }

    /** The first place from {@code from} on where {@code ascii} stands, or -1. */
    public int indexOf(String ascii, int from) {
        byte first = (byte) ascii.charAt(0);
        for (int at = from; at < bytes.length; at++) {
            if (bytes[at] == first && startsWith(ascii, at)) return at;
        }
        return -1;
    }

    /** Where the blanks before {@code offset} begin. */
    int indentStart(int offset) {
        while (offset > 0 && (bytes[offset - 1] == ' ' || bytes[offset - 1] == '\t')) offset--;
        return offset;
    }

    /** Writes {@code file:line} for an offset. */
    public String place(int offset) {
        int line = 1;
        for (int i = Math.min(offset, bytes.length) - 1; i >= 0; i--) {
            if (bytes[i] == '\n') line++;
        }
        return name + ":" + line;
    }

    public InputException error(int offset, String message) {
        return new InputException(place(offset) + ": " + message);
    }
}
