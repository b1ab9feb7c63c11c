package dev.wavesmith.cli;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ResolvedPrinter;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.InputException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "expand",
        description = "Print assembly with its macros, repeats, conditionals and includes expanded, "
                + "and with numbers for the symbols in registers and modifiers.",
        footer = "%nExample:%n  wavesmith expand igemm.s --arch gfx942 -I include --defsym DEPTH=64 -o flat.s")
final class ExpandCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Assembly.")
    Path file;

    @Mixin
    AssemblerOptions assembler;

    @Option(names = "--comments", description = "Keep the comment after each statement.")
    boolean comments;

    @Mixin
    OutputOptions output;

    @Override
    int run(Terminal terminal) {
        if (KernelFiles.isBinary(file)) throw new InputException(file + " is no assembly; try `wavesmith lift`");
        Assembly assembly = Assembly.read(file, assembler.reading(terminal));
        output.write(terminal, assembly.files(), out -> new ResolvedPrinter(out, comments).print(assembly));
        return Exit.OK;
    }
}
