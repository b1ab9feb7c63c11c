package dev.wavesmith.codeobject;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.codeobject.elf.Compression;
import dev.wavesmith.codeobject.elf.ElfFile;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds the code objects in any file: a code object itself, an offload bundle, a HIP program, a library or an archive.
 *
 * <p>All of these containers store a code object whole, so they need no parsers: it is enough to look for AMDGPU ELF
 * headers, and for the headers of compressed bundles, which are unpacked and searched in turn. A find is skipped over
 * without being read, so a library that is mostly kernels is hardly touched.
 */
public final class EmbeddedCode {
    private static final ValueLayout.OfInt WORD = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    /** "CCOB", which starts a compressed bundle. A version and a method of 16 bits each follow. */
    private static final int COMPRESSED_MAGIC = 0x424f4343;

    private static final int NEWEST_VERSION = 3;
    private static final int LONGEST_HEADER = 32;
    private static final int ZSTD_MAGIC = 0xfd2fb528;
    private static final byte ZLIB_MAGIC = 0x78;

    private final String name;
    private final Diagnostics diagnostics;
    private final Consumer<CodeObject> visitor;
    private int found;

    private EmbeddedCode(String name, Diagnostics diagnostics, Consumer<CodeObject> visitor) {
        this.name = name;
        this.diagnostics = diagnostics;
        this.visitor = visitor;
    }

    /** All code objects in a file, in its order. */
    public static List<CodeObject> in(Path file, Diagnostics diagnostics) {
        List<CodeObject> all = new ArrayList<>();
        forEach(file.toString(), MappedFile.map(file), diagnostics, all::add);
        return all;
    }

    /**
     * Hands over the code objects one by one, so that a large compressed library need not fit in memory. Those inside a
     * container are named {@code name#1}, {@code name#2} and so on; a damaged one is left out with a warning.
     */
    public static void forEach(
            String name, MemorySegment bytes, Diagnostics diagnostics, Consumer<CodeObject> visitor) {
        if (ElfFile.mayBeCodeObject(bytes)) visitor.accept(CodeObject.of(name, bytes));
        else new EmbeddedCode(name, diagnostics, visitor).search(bytes, true);
    }

    private void search(MemorySegment bytes, boolean mayBeCompressed) {
        for (long at = nextMagic(bytes, 0); at >= 0; ) {
            MemorySegment rest = bytes.asSlice(at);
            long taken = ElfFile.isElf(rest) ? takeCodeObject(rest) : mayBeCompressed ? takeCompressed(rest) : 0;
            at = nextMagic(bytes, at + Math.max(taken, 1));
        }
    }

    private static long nextMagic(MemorySegment bytes, long from) {
        for (long at = from; at <= bytes.byteSize() - LONGEST_HEADER; at++) {
            int word = bytes.get(WORD, at);
            if (word == ElfFile.MAGIC || word == COMPRESSED_MAGIC) return at;
        }
        return -1;
    }

    /** Takes the code object that {@code rest} starts with, if it does, and returns its size. */
    private long takeCodeObject(MemorySegment rest) {
        if (ElfFile.machineOf(rest) != ElfFile.EM_AMDGPU) return 0;
        String numbered = name + "#" + ++found;
        CodeObject code;
        try {
            code = CodeObject.of(numbered, rest.asSlice(0, new ElfFile(numbered, rest).extent()));
        } catch (InputException e) {
            diagnostics.warn(e.getMessage() + "; it is left out");
            return 0;
        }
        visitor.accept(code);
        return code.elf().bytes().byteSize();
    }

    /** Searches the compressed bundle that {@code rest} starts with, if it does, and returns its size. */
    private long takeCompressed(MemorySegment rest) {
        ByteBuffer header = ElfFile.buffer(rest.asSlice(0, LONGEST_HEADER)).position(Integer.BYTES);
        int version = header.getChar();
        int method = header.getChar();
        if (version < 1 || version > NEWEST_VERSION || method > 1) return 0;
        // Version 1 does not say where it ends, and only version 3 has sizes of 64 bits.
        long total = version == 1 ? rest.byteSize() : readSize(header, version);
        long unpackedSize = readSize(header, version);
        int start = header.position() + Long.BYTES; // A hash comes between.
        if (rest.byteSize() < start + Integer.BYTES) return 0;
        Compression compression = method == 0 ? Compression.ZLIB : Compression.ZSTD;
        int magic = rest.get(WORD, start);
        if (compression == Compression.ZSTD ? magic != ZSTD_MAGIC : (byte) magic != ZLIB_MAGIC) return 0;

        MemorySegment unpacked;
        try {
            MemorySegment packed = rest.asSlice(start, Math.clamp(total, start, rest.byteSize()) - start);
            unpacked = compression.unpack(packed, unpackedSize, name + ": an offload bundle");
        } catch (InputException e) {
            diagnostics.warn(e.getMessage() + "; it is left out");
            return 0;
        }
        search(unpacked, false);
        return version == 1 ? 0 : total;
    }

    private static long readSize(ByteBuffer header, int version) {
        return version == NEWEST_VERSION ? header.getLong() : Integer.toUnsignedLong(header.getInt());
    }
}
