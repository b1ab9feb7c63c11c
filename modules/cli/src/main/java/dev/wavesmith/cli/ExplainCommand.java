package dev.wavesmith.cli;

import dev.wavesmith.analysis.explain.ExplainReport;
import dev.wavesmith.analysis.explain.ExplainTables;
import dev.wavesmith.analysis.explain.ExplainTables.Part;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

final class ExplainCommand extends Subcommand {
    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<Part> table = arguments.option(
            "--table",
            Value.choice("NAME", Part.values()),
            "Only this table, whole: kernels, findings, regions, budget, waits, strong-waits, barriers or waves."
                    + " Otherwise JSONL has them all, and CSV the findings.");
    private final TopOption top = new TopOption(arguments);
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    ExplainCommand() {
        super(
                "explain",
                "Says why a kernel is slow: its loops, the cause of each cycle, and what a fix could gain.",
                "examples/gemm");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        OptionalInt rows = top.rows();
        Capture capture = captures.open(paths.all(), terminal);
        Replay replay = Replay.of(capture, kernel.filter(), threads.count());
        List<Part> parts = output.tables(table, Part.values(), Part.FINDINGS);
        output.write(terminal, capture.files(), out -> {
            if (parts.isEmpty()) ExplainReport.write(replay, rows, out);
            else ExplainTables.write(replay, parts, rows, output.format(), out);
        });
        if (!parts.isEmpty() || output.file.isGiven()) CaptureOptions.warn(replay.health(), terminal);
        return Exit.OK;
    }
}
