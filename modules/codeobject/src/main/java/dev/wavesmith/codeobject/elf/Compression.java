package dev.wavesmith.codeobject.elf;

import dev.wavesmith.base.InputException;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.zip.InflaterInputStream;

/** The ways in which LLVM compresses sections and offload bundles. */
public enum Compression {
    ZLIB,
    ZSTD;

    /** The most that is unpacked at once: what one array holds. */
    private static final long MAX_SIZE = Integer.MAX_VALUE - 8;

    /**
     * Unpacks {@code size} bytes. Memory grows with the data, not with the size that a header claims.
     *
     * @param what names the data in an error
     */
    public MemorySegment unpack(MemorySegment packed, long size, String what) {
        if (size < 0 || size > MAX_SIZE || packed.byteSize() > MAX_SIZE) {
            throw new InputException(what + " is compressed and holds 2 GB or more, which is past the limit");
        }
        InputStream source = new ByteArrayInputStream(packed.toArray(ValueLayout.JAVA_BYTE));
        try (InputStream in = this == ZLIB ? new InflaterInputStream(source) : new ZstdInputStream(source)) {
            byte[] bytes = in.readNBytes((int) size);
            if (bytes.length < size) throw new IOException("it ends early");
            return MemorySegment.ofArray(bytes);
        } catch (IOException | RuntimeException e) {
            throw new InputException(what + " cannot be unpacked: " + e.getMessage(), e);
        }
    }
}
