package dev.wavesmith.cli;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.Selection;
import dev.wavesmith.export.perfetto.PerfettoExport;
import dev.wavesmith.export.rocprofv3.Rocprofv3Export;
import dev.wavesmith.export.sql.ParquetExport;
import dev.wavesmith.viewer.HtmlExport;
import dev.wavesmith.viewer.Subject;
import dev.wavesmith.viewer.Viewer;
import java.nio.file.Path;
import java.util.List;

final class ExportCommand extends Subcommand {
    enum To {
        HTML,
        ROCPROFV3,
        PERFETTO,
        PARQUET
    }

    private static final int PAGE_MEGABYTES = 20;
    private static final long MEGABYTE = 1_000_000;

    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<To> to = arguments.option(
            "--to",
            Value.choice("FORMAT", To.values()),
            "html (the page of `view`, as one file), rocprofv3 (its ui_output folders and stats tables), perfetto or parquet.");
    private final Argument<Path> output =
            arguments.option("-o --output", Value.path("OUT"), "The file to write, or the folder to add to.");
    private final Argument<String> name =
            arguments.option("--name", Value.text("NAME"), "What to call the capture, instead of after its folder.");
    private final Argument<?> instructions =
            arguments.flag("--instructions", "For Perfetto: a slice for each instruction, however many there are.");
    private final Argument<Integer> megabytes = arguments.option(
            "--megabytes",
            Value.number("N", 1, 2000),
            "Keep a page to N MB, by leaving out fine detail (default: " + PAGE_MEGABYTES + ").");
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final ViewOptions subjects = new ViewOptions(arguments, captures);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    ExportCommand() {
        super(
                "export",
                "Writes a capture in a format that other tools read.",
                "examples/gemm --to html -o gemm.html",
                "examples/gemm --to rocprofv3 --source examples/gemm -o decoded",
                "examples/markers --to perfetto -o markers.pftrace",
                "run1 run2 model.ireeprof --to parquet -o fleet");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        switch (to.get()) {
            case HTML -> writePage(terminal);
            case ROCPROFV3 ->
                Rocprofv3Export.write(
                        open(terminal), subjects.sourceFolders(), output.get(), threads.count(), terminal);
            case PERFETTO -> writePerfetto(open(terminal), terminal);
            case PARQUET -> ParquetExport.write(open(terminal), output.get(), threads.count(), terminal);
        }
        return Exit.OK;
    }

    private List<NamedCapture> open(Terminal terminal) {
        Selection selection = new Selection(captures.dispatches(), kernel.glob(), captures.codeObjects());
        List<NamedCapture> opened = NamedCapture.open(paths.all(), selection, threads.count(), terminal);
        if (!name.isGiven()) return opened;
        if (opened.size() > 1) throw new InputException("--name names one capture, and there are " + opened.size());
        if (name.get().isEmpty()) throw new InputException("--name cannot be empty");
        return List.of(opened.getFirst().named(name.get()));
    }

    private void writePerfetto(List<NamedCapture> opened, Terminal terminal) {
        PerfettoExport export = new PerfettoExport(opened, instructions.isGiven(), threads.count(), terminal);
        OutputOptions.writeBytes(output.get(), terminal, NamedCapture.files(opened), export::writeTo);
    }

    private void writePage(Terminal terminal) {
        if (name.isGiven() || !kernel.glob().equals(Glob.ALL)) {
            throw new InputException("a page takes neither --name nor --kernel; choose with --dispatch");
        }
        List<Subject> opened = subjects.open(paths.all(), terminal);
        List<Path> inputs =
                opened.stream().flatMap(subject -> subject.files().stream()).toList();
        long budget = megabytes.orElse(PAGE_MEGABYTES) * MEGABYTE;
        try (Viewer viewer = new Viewer(opened, threads.count(), terminal)) {
            OutputOptions.writeBytes(
                    output.get(),
                    terminal,
                    inputs,
                    out -> HtmlExport.write(viewer, budget, threads.count(), out, terminal));
        }
    }
}
