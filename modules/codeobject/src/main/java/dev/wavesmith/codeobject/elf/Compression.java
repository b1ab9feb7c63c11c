package dev.wavesmith.codeobject.elf;

import dev.wavesmith.base.InputException;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.lang.foreign.MemorySegment;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The ways in which LLVM compresses sections and offload bundles. */
public enum Compression {
    ZLIB(1032),
    ZSTD(32768);

    /** The most that is unpacked at once: what one array holds. */
    private static final long MAX_SIZE = Integer.MAX_VALUE - 8;

    /** The best that the format can do, which shows up a corrupt size before memory is spent on it. */
    private final int bestRatio;

    Compression(int bestRatio) {
        this.bestRatio = bestRatio;
    }

    /**
     * Unpacks {@code size} bytes.
     *
     * @param what names the data in an error
     */
    public MemorySegment unpack(MemorySegment packed, long size, String what) {
        if (size < 0 || size / bestRatio > packed.byteSize()) throw corrupt(what);
        if (size > MAX_SIZE || packed.byteSize() > MAX_SIZE) {
            throw new InputException(what + " is compressed and holds 2 GB or more, which is past the limit");
        }
        MemorySegment unpacked = MemorySegment.ofArray(new byte[(int) size]);
        try {
            int got = this == ZLIB
                    ? inflate(packed, unpacked)
                    : ZstdDecompressor.create().decompress(packed, unpacked);
            if (got != size) throw corrupt(what);
            return unpacked;
        } catch (DataFormatException | MalformedInputException | IllegalArgumentException e) {
            throw corrupt(what);
        }
    }

    private static int inflate(MemorySegment packed, MemorySegment unpacked) throws DataFormatException {
        try (Inflater inflater = new Inflater()) {
            inflater.setInput(packed.asByteBuffer());
            return inflater.inflate(unpacked.asByteBuffer());
        }
    }

    private static InputException corrupt(String what) {
        return new InputException(what + " cannot be unpacked: it is cut off or corrupt");
    }
}
