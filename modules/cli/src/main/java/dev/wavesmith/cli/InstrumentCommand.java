package dev.wavesmith.cli;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.instrument.MarkerPass;
import dev.wavesmith.llvmir.Bitcode;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.SourceText;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "instrument",
        description = "Plant SQTT markers in an LLVM module. The output is bitcode if its name ends in .bc.",
        footer = {MarkerFlags.VARIABLES, "%nExample: wavesmith instrument kernel.ll --barriers -o marked.ll"})
final class InstrumentCommand extends Subcommand {
    @Parameters(paramLabel = "MODULE", description = "LLVM IR or bitcode.")
    Path file;

    @Mixin
    OutputOptions output;

    @Option(
            names = "--stage",
            paramLabel = "STAGE",
            description = "all (the default); or early, and late once your optimizer has run.")
    MarkerPass.Stage stage = MarkerPass.Stage.ALL;

    @Option(names = "--target", paramLabel = "GPU", description = "The GPU of functions that name no target-cpu.")
    String target = "";

    @Mixin
    MarkerFlags markers;

    @Mixin
    BitcodeOptions bitcodeOptions;

    @Mixin
    ThreadOptions threads;

    @Override
    int run(Terminal terminal) {
        MarkerPass pass = new MarkerPass(markers.read(terminal), threads.count(), terminal);
        Bitcode bitcode = bitcodeOptions.converter(terminal);
        Patch patch = pass.run(IrModule.parse(bitcode.toText(SourceText.read(file))), stage, target);
        if (output.file != null && output.file.toString().endsWith(".bc")) {
            TextBuffer text = new TextBuffer();
            patch.writeTo(text);
            byte[] assembled = bitcode.fromText(file.toString(), text.toByteArray());
            output.write(terminal, List.of(file), out -> out.append(assembled));
        } else {
            output.write(terminal, List.of(file), patch::writeTo);
        }
        return Exit.OK;
    }
}
