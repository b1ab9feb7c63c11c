package dev.wavesmith.cli;

import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.viewer.HtmlExport;
import dev.wavesmith.viewer.Subject;
import dev.wavesmith.viewer.Viewer;
import java.nio.file.Path;
import java.util.List;

final class ExportCommand extends Subcommand {
    enum To {
        HTML
    }

    private static final int PAGE_MEGABYTES = 20;
    private static final long MEGABYTE = 1_000_000;

    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<To> to =
            arguments.option("--to", Value.choice("FORM", To.values()), "html: the page of `view`, as one file.");
    private final Argument<Path> output = arguments.option("-o --output", Value.path("OUT"), "Write to OUT.");
    private final Argument<Integer> megabytes = arguments.option(
            "--megabytes",
            Value.number("N", 1, 2000),
            "Keep a page to N MB, by leaving out fine detail (default: " + PAGE_MEGABYTES + ").");
    private final ViewOptions subjects = new ViewOptions(arguments, new CaptureOptions(arguments));
    private final ThreadOptions threads = new ThreadOptions(arguments);

    ExportCommand() {
        super("export", "Writes a capture in a form that other programs read.", "examples/gemm --to html -o gemm.html");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        switch (to.get()) {
            case HTML -> writePage(output.get(), terminal);
        }
        return Exit.OK;
    }

    private void writePage(Path file, Terminal terminal) {
        List<Subject> opened = subjects.open(paths.all(), terminal);
        List<Path> inputs =
                opened.stream().flatMap(subject -> subject.files().stream()).toList();
        long budget = megabytes.orElse(PAGE_MEGABYTES) * MEGABYTE;
        try (Viewer viewer = new Viewer(opened, threads.count(), terminal)) {
            OutputOptions.writeBytes(
                    file, terminal, inputs, out -> HtmlExport.write(viewer, budget, threads.count(), out, terminal));
        }
    }
}
