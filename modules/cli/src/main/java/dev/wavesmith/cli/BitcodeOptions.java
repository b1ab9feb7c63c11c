package dev.wavesmith.cli;

import dev.wavesmith.llvmir.Bitcode;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which LLVM converts bitcode. */
final class BitcodeOptions {
    @Option(
            names = "--llvm",
            paramLabel = "DIR",
            description = "Convert bitcode with the llvm-dis or clang in DIR (default: ROCm's, then the PATH's).")
    @Nullable
    Path folder;

    Bitcode converter(Terminal terminal) {
        return new Bitcode(folder, terminal.environment());
    }
}
