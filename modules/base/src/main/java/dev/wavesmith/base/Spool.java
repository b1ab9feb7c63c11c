package dev.wavesmith.base;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Maps data that arrives as a stream, by way of a temporary file that is gone when the mapping is. */
public final class Spool {
    private Spool() {}

    /** Maps a file, or all that a pipe or a device gives. */
    public static MemorySegment map(Path path) {
        if (Files.isRegularFile(path) || Files.isDirectory(path)) return MappedFile.map(path);
        try (InputStream in = Files.newInputStream(path)) {
            return map(in::transferTo);
        } catch (IOException e) {
            throw InputException.of(path, e);
        }
    }

    public static MemorySegment map(OutputFile.Content content) {
        try (FileChannel channel = open()) {
            content.writeTo(Channels.newOutputStream(channel));
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
        } catch (IOException e) {
            throw InputException.of(folder(), e);
        }
    }

    /** Where temporary files go. */
    public static Path folder() {
        return Path.of(System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")));
    }

    /** A new temporary file. On Unix it is unlinked at once, so that not even a killed process leaves it behind. */
    public static FileChannel open() throws IOException {
        return FileChannel.open(Files.createTempFile(folder(), "wavesmith-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    }
}
