package dev.wavesmith.cli;

import dev.wavesmith.analysis.diff.Diff;
import dev.wavesmith.analysis.diff.DiffReport;
import dev.wavesmith.analysis.diff.DiffTables;
import dev.wavesmith.analysis.diff.DiffTables.Part;
import dev.wavesmith.analysis.diff.Scaling;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.iree.insight.BundleDiff;
import dev.wavesmith.iree.insight.BundleDiffReport;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

final class DiffCommand extends Subcommand {
    private final Argument<Path> before = arguments.operand(Value.path("BEFORE"), CaptureOptions.CAPTURE);
    private final Argument<Path> after = arguments.operand(Value.path("AFTER"), "The same, after the change.");
    private final Argument<Double> failAbove = arguments.option(
            "--fail-above",
            Value.of("PERCENT", DiffCommand::share),
            "Exit with 1 if a kernel, or all dispatches of an IREE profile together, are slower by more than this,"
                    + " such as 3%, and by more than their spread.");
    private final Argument<Scaling> per = arguments.option(
            "--per",
            Value.choice("UNIT", Scaling.values()),
            "work (the default) scales loops to equal work; wave compares a wave's cycles as they were traced.");
    private final Argument<Part> table = arguments.option(
            "--table",
            Value.choice("NAME", Part.values()),
            "Only this table, whole: kernels, places, regions, causes, lines or instructions."
                    + " Otherwise JSONL has them all, and CSV the kernels.");
    private final TopOption top = new TopOption(arguments);
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    DiffCommand() {
        super(
                "diff",
                "Says whether a change helped, and where.",
                "examples/gemm examples/gemm-prefetch --fail-above 3%");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        OptionalInt rows = top.rows();
        List<Path> paths = List.of(before.get(), after.get());
        Bundles bundles = table.isGiven() ? Bundles.none(paths) : Bundles.pair(paths, kernel.glob());
        Optional<BundleDiff> functions = bundles.diff();
        List<Path> inputs = new ArrayList<>(paths);
        Optional<Diff> traces = bundles.traced().size() < 2 || (functions.isPresent() && output.format() == Format.CSV)
                ? Optional.empty()
                : bundles.ofTraces(() -> traceDiff(inputs, terminal), terminal);
        List<Part> parts = output.tables(table, Part.values(), Part.KERNELS);
        output.write(terminal, inputs, out -> {
            functions.ifPresent(diff -> BundleDiffReport.write(diff, rows, output.format(), out));
            if (traces.isEmpty()) return;
            if (parts.isEmpty()) DiffReport.write(traces.get(), rows, bundles.afterProfiles(out));
            else DiffTables.write(traces.get(), parts, rows, output.format(), out);
        });
        if (!parts.isEmpty() || output.file.isGiven()) {
            functions.ifPresent(diff -> BundleDiffReport.warnings(diff).forEach(terminal::warn));
            traces.ifPresent(diff -> CaptureOptions.warn(diff.before(), terminal));
            traces.ifPresent(diff -> CaptureOptions.warn(diff.after(), terminal));
        }
        return failAbove.isGiven() ? status(functions, traces, failAbove.get()) : Exit.OK;
    }

    private Diff traceDiff(List<Path> inputs, Terminal terminal) {
        Capture old = captures.open(List.of(before.get()), terminal);
        Capture changed = captures.open(List.of(after.get()), terminal);
        inputs.addAll(old.files());
        inputs.addAll(changed.files());
        return Diff.of(replay(old), replay(changed), per.orElse(Scaling.WORK));
    }

    private Replay replay(Capture capture) {
        return Replay.of(capture, kernel.filter(), threads.count());
    }

    /** A gate must not pass for want of anything to compare. */
    private static int status(Optional<BundleDiff> functions, Optional<Diff> traces, double limit) {
        if (functions.filter(diff -> diff.change() > limit).isPresent()
                || traces.filter(diff -> diff.isSlowerBy(limit)).isPresent()) return Exit.FINDING;
        boolean conclusive = functions.filter(BundleDiff::isConclusive).isPresent()
                || traces.filter(Diff::isConclusive).isPresent();
        return conclusive ? Exit.OK : Exit.UNDECIDED;
    }

    private static double share(String word) {
        String number = word.strip().replaceFirst("\\s*%$", "");
        if (!number.matches("\\d+\\.?\\d*|\\.\\d+"))
            throw new InputException("'" + word + "' is no percentage such as 3%");
        return new BigDecimal(number).movePointLeft(2).doubleValue();
    }
}
