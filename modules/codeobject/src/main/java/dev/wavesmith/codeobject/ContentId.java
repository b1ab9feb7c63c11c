package dev.wavesmith.codeobject;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.zip.CRC32C;

/**
 * A map key that is equal for equal bytes. Its hash reads only both ends of them, so the whole is compared only with a
 * file that is very likely a copy.
 */
public final class ContentId {
    private static final int SAMPLE_BYTES = 16 * 1024;

    private final MemorySegment bytes;
    private final int hash;

    ContentId(MemorySegment bytes) {
        this.bytes = bytes;
        long sample = Math.min(bytes.byteSize(), SAMPLE_BYTES);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.asSlice(0, sample).toArray(ValueLayout.JAVA_BYTE));
        checksum.update(bytes.asSlice(bytes.byteSize() - sample).toArray(ValueLayout.JAVA_BYTE));
        this.hash = Long.hashCode(checksum.getValue() + bytes.byteSize());
    }

    @Override
    public boolean equals(Object other) {
        return this == other || (other instanceof ContentId id && hash == id.hash && bytes.mismatch(id.bytes) < 0);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
