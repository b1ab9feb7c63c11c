package dev.wavesmith.cli;

import dev.wavesmith.analysis.dump.Dump;
import dev.wavesmith.analysis.dump.DumpKind;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Health;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "dump",
        description = "Writes one kind of a capture's records as a table.",
        footer = "%nExample: wavesmith dump waves examples/gemm --format csv")
final class DumpCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description =
                    "tokens, waves, instructions, states, occupancy, perf, shaderdata, realtime, other-simd or events.")
    String kind;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURE)
    List<Path> paths;

    @Mixin
    KernelOption kernel;

    @Mixin
    CaptureOptions captures;

    @Mixin
    TableOptions output;

    @Mixin
    ThreadOptions threads;

    @Override
    int run(Terminal terminal) {
        DumpKind records = DumpKind.named(kind);
        Capture capture = captures.open(paths, terminal);
        output.write(terminal, capture.files(), out -> {
            Health health = Dump.write(records, capture, kernel.filter(), threads.count(), output.format, out);
            out.flush();
            CaptureOptions.warn(health, terminal);
        });
        return Exit.OK;
    }
}
