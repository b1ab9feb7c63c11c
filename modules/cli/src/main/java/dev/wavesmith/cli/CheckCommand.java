package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.check.Checker;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.check.Report;
import dev.wavesmith.check.equivalence.RewriteReport;
import dev.wavesmith.isa.program.Kernel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Find missing waits and hazards on every path through a kernel. "
                + "Exits 1 on a fault, and 3 if something could not be decided.",
        footer =
                "%nExamples:%n  wavesmith check gemm.s kernels/ --format jsonl%n  wavesmith check tuned.s --against gemm.s")
final class CheckCommand extends Subcommand {
    private static final int FINDINGS_ON_A_SCREEN = 10;

    /** What became of one file: a report, or why it could not be read. */
    private record Checked(Report report, @Nullable InputException failure) {}

    @Parameters(paramLabel = "FILE", arity = "1..*", description = KernelFileOptions.KERNEL + " Or a folder of them.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    KernelFileOptions kernels;

    @Option(names = "--no-remarks", description = "Do not look for waits and nops that are stronger than needed.")
    boolean noRemarks;

    @Option(names = "--xnack", description = "The kernels run with XNACK on, even if their target does not say so.")
    boolean xnack;

    @Mixin
    AgainstOptions against;

    @Mixin
    TopOption top;

    @Mixin
    TableOptions output;

    @Mixin
    ThreadOptions threads;

    @Override
    int run(Terminal terminal) {
        ReadOptions reading = kernels.reading(terminal);
        int most = top.rows().orElse(output.format == Format.TEXT ? FINDINGS_ON_A_SCREEN : Integer.MAX_VALUE);
        if (against.original != null) return compare(against.original, reading, most, terminal);
        List<Path> files = KernelFiles.inFolders(paths);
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
        if (report.instructions() == 0) throw new InputException(paths.getFirst() + ": no instructions to check");
        output.write(terminal, files, out -> report.write(output.format, most, out));
        if (!isWhole) return Exit.BAD_INPUT;
        if (report.count(Severity.ERROR) > 0) return Exit.FINDING;
        return report.count(Severity.UNPROVEN) > 0 ? Exit.UNDECIDED : Exit.OK;
    }

    private int compare(Path original, ReadOptions reading, int most, Terminal terminal) {
        RewriteReport report = against.compare(original, paths, reading, kernels.names(), threads.count());
        List<Path> inputs = List.of(KernelFiles.container(original), KernelFiles.container(paths.getFirst()));
        output.write(terminal, inputs, out -> report.write(output.format, most, out));
        return switch (report.verdict()) {
            case SAME -> Exit.OK;
            case DIFFERS -> Exit.FINDING;
            case UNKNOWN -> Exit.UNDECIDED;
        };
    }

    private Checked check(Path file, ReadOptions reading, int threadCount) {
        Report report = new Report();
        try {
            KernelFiles.forEach(file, reading, kernels.names(), assembly -> {
                Checker.Options options = new Checker.Options(!noRemarks, xnack || assembly.needsXnack());
                List<Kernel> wanted = KernelFiles.matching(assembly, kernels.names());
                Parallel.map(wanted, threadCount, kernel -> Report.of(kernel, Checker.check(kernel, options)))
                        .forEach(report::add);
            });
            return new Checked(report, null);
        } catch (InputException e) {
            return new Checked(report, e);
        }
    }
}
