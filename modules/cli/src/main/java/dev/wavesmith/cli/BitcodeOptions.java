package dev.wavesmith.cli;

import dev.wavesmith.llvmir.Bitcode;
import java.nio.file.Path;

/** Which LLVM converts bitcode. */
final class BitcodeOptions {
    private final Argument<Path> folder;

    BitcodeOptions(Arguments arguments) {
        folder = arguments.option(
                "--llvm",
                Value.path("DIR"),
                "Convert bitcode with the llvm-dis or clang in DIR (default: ROCm's, then the PATH's).");
    }

    Bitcode converter(Terminal terminal) {
        return new Bitcode(folder.find().orElse(null), terminal.environment());
    }
}
