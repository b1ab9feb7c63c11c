package dev.wavesmith.codeobject.dwarf;

import dev.wavesmith.codeobject.elf.ElfFile;
import java.nio.ByteBuffer;

/** Reads DWARF's kinds of numbers from a section. Reading past the end throws {@link CorruptDwarf}. */
final class Cursor {
    private static final long DWARF64 = 0xffffffffL;
    private static final int MORE = 0x80;
    private static final int DIGIT_BITS = 7;

    /** The start of a unit or a line program: where it ends, and whether its offsets have 4 or 8 bytes. */
    record Extent(int end, int offsetSize) {}

    private final ByteBuffer bytes;
    private int position;

    Cursor(ByteBuffer bytes, long position) {
        this.bytes = bytes;
        moveTo(position);
    }

    int position() {
        return position;
    }

    void moveTo(long to) {
        if (to < 0 || to > bytes.limit()) throw new CorruptDwarf("an offset lies outside its section");
        position = (int) to;
    }

    void skip(long count) {
        if (count < 0) throw new CorruptDwarf("a length is negative");
        moveTo(position + count);
    }

    int u8() {
        if (position == bytes.limit()) throw new CorruptDwarf("a section ends early");
        return bytes.get(position++) & 0xff;
    }

    long unsigned(int size) {
        long value = 0;
        for (int i = 0; i < size; i++) value |= (long) u8() << (i * Byte.SIZE);
        return value;
    }

    long uleb() {
        long value = 0;
        for (int shift = 0; ; shift += DIGIT_BITS) {
            int digit = u8();
            value |= (long) (digit & ~MORE) << shift;
            if (digit < MORE) return value;
        }
    }

    long sleb() {
        int start = position;
        long value = uleb();
        int unused = (int) Math.max(0, Long.SIZE - (long) (position - start) * DIGIT_BITS);
        return value << unused >> unused;
    }

    String string() {
        int start = position;
        skipString();
        return ElfFile.stringAt(bytes, start);
    }

    void skipString() {
        int character;
        do {
            character = u8();
        } while (character != 0);
    }

    Extent extent() {
        long length = unsigned(Integer.BYTES);
        int offsetSize = length == DWARF64 ? Long.BYTES : Integer.BYTES;
        if (length == DWARF64) length = unsigned(Long.BYTES);
        if (length < 0 || length > bytes.limit() - position) throw new CorruptDwarf("a unit runs past its section");
        return new Extent(position + (int) length, offsetSize);
    }
}
