package dev.wavesmith.cli;

import dev.wavesmith.base.OutputFile;
import dev.wavesmith.base.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Consumer;

/** Where a command's result goes. */
class OutputOptions {
    static final Path STDOUT = Path.of("-");

    final Argument<Path> file;

    OutputOptions(Arguments arguments) {
        file = arguments.option("-o --output", Value.path("FILE"), "Write to FILE instead of stdout.");
    }

    void write(Terminal terminal, Collection<Path> inputs, Consumer<TextBuffer> result) {
        write(file.orElse(STDOUT), terminal, inputs, result);
    }

    static void write(Path target, Terminal terminal, Collection<Path> inputs, Consumer<TextBuffer> result) {
        writeBytes(target, terminal, inputs, out -> write(out, result));
    }

    static void writeBytes(Path target, Terminal terminal, Collection<Path> inputs, OutputFile.Content content) {
        try {
            if (target.equals(STDOUT)) content.writeTo(terminal.out());
            else OutputFile.write(target, inputs, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isStdout() {
        return file.orElse(STDOUT).equals(STDOUT);
    }

    private static void write(OutputStream out, Consumer<TextBuffer> result) {
        TextBuffer buffer = new TextBuffer(out);
        result.accept(buffer);
        buffer.flush();
    }
}
