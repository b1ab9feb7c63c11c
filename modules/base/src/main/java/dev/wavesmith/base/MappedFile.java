package dev.wavesmith.base;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Maps files of any size for reading, outside the heap. */
public final class MappedFile {
    private MappedFile() {}

    /** Maps {@code file} until the segment is no longer reachable. */
    public static MemorySegment map(Path file) {
        return map(file, Arena.ofAuto());
    }

    public static MemorySegment map(Path file, Arena arena) {
        if (Files.isDirectory(file)) throw new InputException(file + ": is a folder, not a file");
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }
}
