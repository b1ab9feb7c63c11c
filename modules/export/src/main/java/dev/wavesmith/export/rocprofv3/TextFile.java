package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/**
 * A file that grows in parts. It is open only while a part is added, since a dispatch has thousands of waves alive and a
 * process may open few files.
 */
final class TextFile {
    private static final int PART_BYTES = 1 << 16;

    final TextBuffer text = new TextBuffer();

    private Path path = Path.of("");

    static void write(Path path, Consumer<TextBuffer> content) {
        try (OutputStream stream = Files.newOutputStream(path)) {
            TextBuffer out = new TextBuffer(stream);
            content.accept(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts another file with the same buffer. */
    TextBuffer start(Path newPath) {
        path = newPath;
        text.clear();
        return text;
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    void flushIfFull() {
        if (text.size() >= PART_BYTES) flush();
    }

    void flush() {
        try (OutputStream stream = Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            text.drainTo(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
