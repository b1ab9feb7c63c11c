package dev.wavesmith.cli;

import dev.wavesmith.analysis.info.CaptureInfo;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.asm.lift.KernelReport;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;

final class InfoCommand extends Subcommand {
    private final Argument<Path> paths =
            arguments.operands(Value.path("CAPTURE|KERNEL"), CaptureOptions.CAPTURE + " " + KernelFileOptions.KERNEL);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final KernelFileOptions kernels = new KernelFileOptions(arguments);
    private final Argument<Integer> ldsBytes = arguments.option(
            "--lds", Value.number("BYTES", 0, Integer.MAX_VALUE), "The LDS that the launch adds to a kernel's own.");
    private final Argument<Integer> workgroupSize = arguments.option(
            "--workgroup-size",
            Value.number("LANES", 0, Integer.MAX_VALUE),
            "A kernel's work-group size. The default is the largest that it allows.");
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    InfoCommand() {
        super(
                "info",
                "Lists a capture's dispatches, engines and tokens, and says what is wrong with it. It exits with 1 if anything is."
                        + " " + "For a kernel, gives its registers, LDS, spills and the occupancy that they allow.",
                "examples/gemm",
                "gemm.hsaco --lds 32768");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        if (paths.all().stream().allMatch(KernelFiles::looksLikeKernel)) return describeKernels(terminal);
        Capture capture = captures.open(paths.all(), terminal);
        CaptureInfo info = new CaptureInfo(capture, threads.count());
        output.write(terminal, capture.files(), out -> info.write(output.format(), out));
        return info.health().isGood() ? Exit.OK : Exit.FINDING;
    }

    private int describeKernels(Terminal terminal) {
        KernelReport.Launch launch = new KernelReport.Launch(workgroupSize.orElse(0), ldsBytes.orElse(0));
        KernelReport report = new KernelReport(paths.all(), kernels.reading(terminal), kernels.names(), launch);
        output.write(
                terminal,
                paths.all().stream().map(KernelFiles::container).toList(),
                out -> report.write(output.format(), out));
        return Exit.OK;
    }
}
