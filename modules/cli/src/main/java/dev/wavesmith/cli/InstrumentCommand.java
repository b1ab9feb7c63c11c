package dev.wavesmith.cli;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.instrument.MarkerPass;
import dev.wavesmith.llvmir.Bitcode;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.SourceText;
import java.nio.file.Path;
import java.util.List;

final class InstrumentCommand extends Subcommand {
    private final Argument<Path> input = arguments.operand(Value.path("MODULE"), "LLVM IR or bitcode.");
    private final OutputOptions output = new OutputOptions(arguments);
    private final Argument<MarkerPass.Stage> stage = arguments.option(
            "--stage",
            Value.choice("STAGE", MarkerPass.Stage.values()),
            "all (the default); or early, and late once your optimizer has run.");
    private final Argument<String> target =
            arguments.option("--target", Value.text("GPU"), "The GPU of functions that name no target-cpu.");
    private final MarkerFlags markers = new MarkerFlags(arguments);
    private final BitcodeOptions bitcodeOptions = new BitcodeOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    InstrumentCommand() {
        super(
                "instrument",
                "Plants SQTT markers in an LLVM module. The output is bitcode if its name ends in .bc. "
                        + MarkerFlags.VARIABLES,
                "kernel.ll --barriers -o marked.ll");
    }

    @Override
    int run(Terminal terminal) {
        Path file = input.get();
        MarkerPass pass = new MarkerPass(markers.read(terminal), threads.count(), terminal);
        Bitcode bitcode = bitcodeOptions.converter(terminal);
        Patch patch = pass.run(
                IrModule.parse(bitcode.toText(SourceText.read(file))),
                stage.orElse(MarkerPass.Stage.ALL),
                target.orElse(""));
        if (output.file.isGiven() && output.file.get().toString().endsWith(".bc")) {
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
