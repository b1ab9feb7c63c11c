package dev.wavesmith.cli;

import dev.wavesmith.asm.ResolvedPrinter;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import java.nio.file.Path;
import java.util.List;

final class ExpandCommand extends Subcommand {
    private final Argument<Path> input = arguments.operand(Value.path("FILE"), "Assembly.");
    private final AssemblerOptions assembler = new AssemblerOptions(arguments);
    private final Argument<?> comments = arguments.flag("--comments", "Keep the comment after each statement.");
    private final OutputOptions output = new OutputOptions(arguments);

    ExpandCommand() {
        super(
                "expand",
                "Prints assembly with its macros, repeats, conditionals and includes expanded, "
                        + "and with numbers for the symbols in registers and modifiers.",
                "igemm.s --arch gfx942 -I include --defsym DEPTH=64 -o flat.s");
    }

    @Override
    int run(Terminal terminal) {
        Path file = input.get();
        if (KernelFiles.isBinary(file)) throw new InputException(file + " is no assembly; try `wavesmith lift`");
        // Nothing is written until all is read: a late error leaves no half of a kernel, and the inputs are known.
        TextBuffer text = new TextBuffer();
        List<Path> inputs = new ResolvedPrinter(text, comments.isGiven()).expand(file, assembler.reading(terminal));
        output.write(terminal, inputs, out -> out.append(text));
        return Exit.OK;
    }
}
