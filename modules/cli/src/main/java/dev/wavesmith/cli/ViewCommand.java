package dev.wavesmith.cli;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.viewer.Server;
import dev.wavesmith.viewer.Viewer;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

final class ViewCommand extends Subcommand {
    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<Integer> port = arguments.option(
            "--port", Value.number("N", 0, 65_535), "Listen on this port of loopback (default: any that is free).");
    private final ViewOptions subjects = new ViewOptions(arguments, new CaptureOptions(arguments));
    private final ThreadOptions threads = new ThreadOptions(arguments);

    ViewCommand() {
        super(
                "view",
                "Serves a page with a capture's findings, timeline, assembly and source, and prints its URL."
                        + " Given two captures, it shows their difference.",
                "examples/gemm --source examples/gemm");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        try (Viewer viewer = new Viewer(subjects.open(paths.all(), terminal), threads.count(), terminal);
                Server server = Server.start(viewer, port.orElse(0))) {
            new TextBuffer(terminal.out()).line(server.url().toString()).flush();
            if (terminal.environment().containsKey("SSH_CONNECTION")) {
                int bound = server.url().getPort();
                terminal.err()
                        .println(
                                "On your own machine, first run: ssh -N -L " + bound + ":127.0.0.1:" + bound + " HOST");
            }
            terminal.err().println("Ctrl-C stops the server.");
            viewer.prepare();
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Exit.OK;
    }
}
