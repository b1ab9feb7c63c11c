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
        write(file, terminal, inputs, result);
    }

    static void write(@Nullable Path target, Terminal terminal, Collection<Path> inputs, Consumer<TextBuffer> result) {
        if (target == null || isStdout(target)) write(terminal.out(), result);
        else OutputFile.write(target, inputs, out -> write(out, result));
    }

    static boolean isStdout(@Nullable Path target) {
        return target == null || target.toString().equals("-");
    }

    private static void write(OutputStream out, Consumer<TextBuffer> result) {
        TextBuffer buffer = new TextBuffer(out);
        result.accept(buffer);
        buffer.flush();
    }
}
