package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.llvmir.profile.SummaryFault;
import dev.wavesmith.llvmir.profile.SummaryFiles;
import dev.wavesmith.llvmir.profile.SummaryFlag;
import dev.wavesmith.llvmir.profile.SummaryReport;
import java.nio.file.Path;
import java.util.List;

final class ProfileSummaryCommand extends Subcommand {
    private final Argument<Path> input =
            arguments.operand(Value.path("FILE"), "LLVM IR, bitcode, MLIR or a text sample profile.");
    private final Argument<SummaryReport> form = arguments.option(
            "--to", Value.choice("FORM", SummaryReport.values()), "text (the default), jsonl, mlir or llvm.");
    private final Argument<Path> module =
            arguments.option("--into", Value.path("MODULE"), "Write this .ll or .mlir module with the flag set.");
    private final Argument<?> contextSensitive =
            arguments.flag("--context-sensitive", "Read the CSProfileSummary flag instead.");
    private final OutputOptions output = new OutputOptions(arguments);
    private final BitcodeOptions bitcode = new BitcodeOptions(arguments);

    ProfileSummaryCommand() {
        super(
                "profile-summary",
                "Reads, converts or sets LLVM's ProfileSummary module flag. Exits with 1 if it is missing or malformed.",
                "kernel.prof --into kernel.mlir -o tuned.mlir");
    }

    @Override
    int run(Terminal terminal) {
        Path file = input.get();
        if (module.isGiven() && form.isGiven())
            throw new InputException("--into keeps the module's own form; drop --to");
        SummaryFlag flag;
        try {
            flag = SummaryFiles.read(
                    SourceText.read(file), bitcode.converter(terminal), contextSensitive.isGiven(), terminal);
        } catch (SummaryFault e) {
            terminal.err().println("wavesmith: error: " + e.getMessage());
            return Exit.FINDING;
        }
        if (!module.isGiven()) {
            SummaryReport report = form.orElse(SummaryReport.TEXT);
            output.write(terminal, List.of(file), out -> report.write(flag, out));
        } else {
            Patch patch = SummaryFiles.set(SourceText.read(module.get()), flag);
            output.write(terminal, List.of(file, module.get()), patch::writeTo);
        }
        return Exit.OK;
    }
}
