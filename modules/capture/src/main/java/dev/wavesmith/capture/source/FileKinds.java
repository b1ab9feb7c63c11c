package dev.wavesmith.capture.source;

import dev.wavesmith.sqtt.token.Header;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Tells files apart by their first bytes. */
final class FileKinds {
    private static final byte[] ELF = {0x7F, 'E', 'L', 'F'};
    private static final byte[] ZIP = {'P', 'K', 3, 4};

    private FileKinds() {}

    static Optional<Header> traceHeader(Path file) throws IOException {
        return Header.find(MemorySegment.ofArray(start(file, Header.BYTES)));
    }

    static boolean isElf(Path file) throws IOException {
        return Arrays.equals(start(file, ELF.length), ELF);
    }

    static boolean isZip(Path file) throws IOException {
        return Arrays.equals(start(file, ZIP.length), ZIP);
    }

    private static byte[] start(Path file, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(bytes);
        }
    }
}
