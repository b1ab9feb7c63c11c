package dev.wavesmith.cli;

import dev.wavesmith.analysis.dump.Dump;
import dev.wavesmith.analysis.dump.DumpKind;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Health;
import java.nio.file.Path;

final class DumpCommand extends Subcommand {
    private final Argument<DumpKind> kind = arguments.operand(
            Value.choice("KIND", DumpKind.values()),
            "tokens, waves, instructions, states, occupancy, perf, shaderdata, realtime, other-simd or events.");
    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    DumpCommand() {
        super("dump", "Writes one kind of a capture's records as a table.", "waves examples/gemm --format csv");
    }

    @Override
    int run(Terminal terminal) {

        Capture capture = captures.open(paths.all(), terminal);
        output.write(terminal, capture.files(), out -> {
            Health health = Dump.write(kind.get(), capture, kernel.filter(), threads.count(), output.format(), out);
            out.flush();
            CaptureOptions.warn(health, terminal);
        });
        return Exit.OK;
    }
}
