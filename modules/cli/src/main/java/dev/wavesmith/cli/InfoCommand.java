package dev.wavesmith.cli;

import dev.wavesmith.analysis.info.CaptureInfo;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.asm.lift.KernelReport;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        description = {
            "Lists a capture's dispatches, engines and tokens, and says what is wrong with it. It exits with 1 if anything is.",
            "For a kernel, gives its registers, LDS, spills and the occupancy that they allow."
        },
        footer = "%nExamples:%n  wavesmith info examples/gemm%n  wavesmith info gemm.hsaco --lds 32768")
final class InfoCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "CAPTURE|KERNEL",
            description = {CaptureOptions.CAPTURE, KernelFileOptions.KERNEL})
    List<Path> paths;

    @Mixin
    CaptureOptions captures;

    @Mixin
    KernelFileOptions kernels;

    @Option(names = "--lds", paramLabel = "BYTES", description = "The LDS that the launch adds to a kernel's own.")
    int ldsBytes;

    @Option(
            names = "--workgroup-size",
            paramLabel = "LANES",
            description = "A kernel's work-group size. The default is the largest that it allows.")
    int workgroupSize;

    @Mixin
    TableOptions output;

    @Mixin
    ThreadOptions threads;

    InfoCommand() {
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        if (paths.stream().allMatch(KernelFiles::looksLikeKernel)) return describeKernels(terminal);
        Capture capture = captures.open(paths, terminal);
        CaptureInfo info = new CaptureInfo(capture, threads.count());
        output.write(terminal, capture.files(), out -> info.write(output.format, out));
        return info.health().isGood() ? Exit.OK : Exit.FINDING;
    }

    private int describeKernels(Terminal terminal) {
        KernelReport.Launch launch = new KernelReport.Launch(workgroupSize, ldsBytes);
        KernelReport report = new KernelReport(paths, kernels.reading(terminal), kernels.names(), launch);
        output.write(
                terminal, paths.stream().map(KernelFiles::container).toList(), out -> report.write(output.format, out));
        return Exit.OK;
    }
}
