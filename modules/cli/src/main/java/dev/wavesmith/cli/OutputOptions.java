package dev.wavesmith.cli;

import dev.wavesmith.base.OutputFile;
import dev.wavesmith.base.TextBuffer;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's result goes. */
class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE instead of stdout.")
    @Nullable
    Path file;

    void write(Terminal terminal, Collection<Path> inputs, Consumer<TextBuffer> result) {
        if (file == null || file.toString().equals("-")) write(terminal.out(), result);
        else OutputFile.write(file, inputs, out -> write(out, result));
    }

    private static void write(OutputStream out, Consumer<TextBuffer> result) {
        TextBuffer buffer = new TextBuffer(out);
        result.accept(buffer);
        buffer.flush();
    }
}
