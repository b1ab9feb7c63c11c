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
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "profile-summary",
        description =
                "Read, convert or set LLVM's ProfileSummary module flag. Exits with 1 if it is missing or malformed.",
        footer = "%nExample: wavesmith profile-summary kernel.prof --into kernel.mlir -o tuned.mlir")
final class ProfileSummaryCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "LLVM IR, bitcode, MLIR or a text sample profile.")
    Path file;

    @Option(names = "--to", paramLabel = "FORM", description = "text (the default), jsonl, mlir or llvm.")
    @Nullable
    SummaryReport form;

    @Option(names = "--into", paramLabel = "MODULE", description = "Write this .ll or .mlir module with the flag set.")
    @Nullable
    Path module;

    @Option(names = "--context-sensitive", description = "Read the CSProfileSummary flag instead.")
    boolean contextSensitive;

    @Mixin
    OutputOptions output;

    @Mixin
    BitcodeOptions bitcode;

    @Override
    int run(Terminal terminal) {
        if (module != null && form != null) throw new InputException("--into keeps the module's own form; drop --to");
        SummaryFlag flag;
        try {
            flag = SummaryFiles.read(SourceText.read(file), bitcode.converter(terminal), contextSensitive, terminal);
        } catch (SummaryFault e) {
            terminal.err().println("wavesmith: error: " + e.getMessage());
            return Exit.FINDING;
        }
        if (module == null) {
            SummaryReport report = Objects.requireNonNullElse(form, SummaryReport.TEXT);
            output.write(terminal, List.of(file), out -> report.write(flag, out));
        } else {
            Patch patch = SummaryFiles.set(SourceText.read(module), flag);
            output.write(terminal, List.of(file, module), patch::writeTo);
        }
        return Exit.OK;
    }
}
