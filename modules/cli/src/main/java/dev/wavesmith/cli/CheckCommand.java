package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.asm.lift.RawWords;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.check.Checker;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.check.Report;
import dev.wavesmith.check.equivalence.RewriteReport;
import dev.wavesmith.isa.program.Kernel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class CheckCommand extends Subcommand {
    private static final int FINDINGS_ON_A_SCREEN = 10;

    /** What became of one file: a report, or why it could not be read. */
    private record Checked(Report report, @Nullable InputException failure) {}

    private final Argument<Path> paths =
            arguments.operands(Value.path("FILE"), KernelFileOptions.KERNEL + " Or a folder of them.");
    private final KernelFileOptions kernels = new KernelFileOptions(arguments);
    private final Argument<?> noRemarks =
            arguments.flag("--no-remarks", "Do not look for waits and nops that are stronger than needed.");
    private final Argument<?> xnack =
            arguments.flag("--xnack", "The kernels may run with XNACK on, even if their file does not say so.");
    private final Argument<List<String>> ignore = arguments.option(
            "--ignore",
            Value.of("RULE,...", CheckCommand::rules),
            "Do not report these rules. " + Checker.LLVM_ONLY
                    + " names those that LLVM keeps to and AMD's libraries do not.");
    private final AgainstOptions against = new AgainstOptions(arguments);
    private final TopOption top = new TopOption(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    CheckCommand() {
        super(
                "check",
                "Finds missing waits and hazards on every path through a kernel. "
                        + "Exits 1 on a fault, and 3 if something could not be decided.",
                "gemm.s kernels/ --format jsonl",
                "tuned.s --against gemm.s");
    }

    @Override
    int run(Terminal terminal) {
        ReadOptions reading = kernels.reading(terminal);
        int most = top.rows().orElse(output.format() == Format.TEXT ? FINDINGS_ON_A_SCREEN : Integer.MAX_VALUE);
        if (against.original.isGiven()) return compare(against.original.get(), reading, most, terminal);
        List<Path> files = KernelFiles.inFolders(paths.all());
        int threadsInFile = files.size() == 1 ? threads.count() : 1;
        Report report = new Report();
        boolean isWhole = true;
        for (Checked checked : Parallel.map(files, threads.count(), file -> check(file, reading, threadsInFile))) {
            report.add(checked.report());
            if (checked.failure() == null) continue;
            if (files.size() == 1) throw checked.failure();
            terminal.warn("not checked: " + checked.failure().getMessage());
            isWhole = false;
        }
        if (report.instructions() == 0) throw new InputException(paths.all().getFirst() + ": no instructions to check");
        output.write(terminal, files, out -> report.write(output.format(), most, out));
        if (!isWhole) return Exit.BAD_INPUT;
        if (report.count(Severity.ERROR) > 0) return Exit.FINDING;
        return report.count(Severity.UNPROVEN) > 0 ? Exit.UNDECIDED : Exit.OK;
    }

    private static List<String> rules(String list) {
        List<String> names = List.of(list.split(",", -1));
        for (String name : names) {
            if (Checker.rules().contains(name)) continue;
            throw new InputException(
                    "no rule is named '" + name + "'; there are " + String.join(", ", Checker.rules()));
        }
        return names;
    }

    private Set<String> ignored() {
        Set<String> names = new HashSet<>();
        for (List<String> given : ignore.all()) names.addAll(given);
        return names;
    }

    private int compare(Path original, ReadOptions reading, int most, Terminal terminal) {
        RewriteReport report = against.compare(original, paths.all(), reading, kernels.names(), threads.count());
        List<Path> inputs = List.of(
                KernelFiles.container(original),
                KernelFiles.container(paths.all().getFirst()));
        output.write(terminal, inputs, out -> report.write(output.format(), most, out));
        return switch (report.verdict()) {
            case SAME -> Exit.OK;
            case DIFFERS -> Exit.FINDING;
            case UNKNOWN -> Exit.UNDECIDED;
        };
    }

    private static Report check(Kernel kernel, Checker.Options options) {
        return Report.of(kernel, Checker.check(kernel, options));
    }

    private Checked check(Path file, ReadOptions reading, int threadCount) {
        Report report = new Report();
        try {
            KernelFiles.forEach(file, reading, kernels.names(), assembly -> {
                Checker.Options options =
                        new Checker.Options(!noRemarks.isGiven(), xnack.isGiven() || assembly.allowsXnack(), ignored());
                List<Kernel> wanted = KernelFiles.matching(assembly, kernels.names());
                Parallel.map(wanted, threadCount, kernel -> check(RawWords.decode(kernel), options))
                        .forEach(report::add);
            });
            return new Checked(report, null);
        } catch (InputException e) {
            return new Checked(report, e);
        }
    }
}
