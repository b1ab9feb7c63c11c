package dev.wavesmith.cli;

import dev.wavesmith.analysis.explain.ExplainReport;
import dev.wavesmith.analysis.explain.ExplainTables;
import dev.wavesmith.analysis.explain.ExplainTables.Part;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.iree.insight.BundleProfile;
import dev.wavesmith.iree.insight.ProfileReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
                "Says why a kernel is slow: its loops, the cause of each cycle, and what a fix could gain."
                        + " For an IREE profile it starts with its functions, idle time and memory.",
                "examples/gemm");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        OptionalInt rows = top.rows();
        Bundles bundles = table.isGiven() ? Bundles.none(paths.all()) : Bundles.among(paths.all(), kernel.glob());
        boolean oneTable = output.format() == Format.CSV && !bundles.profiles().isEmpty();
        if (oneTable && paths.all().size() > 1)
            throw new InputException("CSV holds one IREE profile; use JSONL for more");
        List<Path> inputs = new ArrayList<>(paths.all());
        Optional<Replay> replay = oneTable || bundles.traced().isEmpty()
                ? Optional.empty()
                : bundles.ofTraces(() -> replay(bundles.traced(), inputs, terminal), terminal);
        List<Part> parts = output.tables(table, Part.values(), Part.FINDINGS);
        output.write(terminal, inputs, out -> {
            for (BundleProfile profile : bundles.profiles()) ProfileReport.write(profile, rows, output.format(), out);
            if (replay.isEmpty()) return;
            if (parts.isEmpty()) ExplainReport.write(replay.get(), rows, bundles.afterProfiles(out));
            else ExplainTables.write(replay.get(), parts, rows, output.format(), out);
        });
        if (!parts.isEmpty() || output.file.isGiven()) {
            for (BundleProfile profile : bundles.profiles()) profile.warnings().forEach(terminal::warn);
            replay.ifPresent(traces -> CaptureOptions.warn(traces.health(), terminal));
        }
        return Exit.OK;
    }

    private Replay replay(List<Path> traced, List<Path> inputs, Terminal terminal) {
        Capture capture = captures.open(traced, terminal);
        inputs.addAll(capture.files());
        return Replay.of(capture, kernel.filter(), threads.count());
    }
}
