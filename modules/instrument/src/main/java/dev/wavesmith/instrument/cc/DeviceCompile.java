package dev.wavesmith.instrument.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.instrument.MarkerOptions;
import dev.wavesmith.instrument.MarkerPass;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.Patch;
import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.llvmir.UseListOrders;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a job that compiles for the GPU in steps, with the marker pass before and after the optimizer. */
final class DeviceCompile {
    private static final List<String> MARKER_WORDS =
            List.of("sqtt_marker_", "__sqtt_named_marker_", "s_ttracedata", "s.ttracedata");
    /** With these, code comes from places that the preprocessor's output does not show. */
    private static final List<String> HIDDEN_SOURCES = List.of("-include-pch", "-fmodules", "-mlink-bitcode-file");
    /** The order of a value's uses steers the optimizer, and text loses it unless asked. */
    private static final String KEEP_USE_ORDER = "-emit-llvm-uselists";

    private static final String NO_PASSES = "-disable-llvm-passes";

    private final Workspace workspace;
    private final MarkerOptions options;
    private final int threads;
    private final Diagnostics diagnostics;

    DeviceCompile(Workspace workspace, MarkerOptions options, int threads, Diagnostics diagnostics) {
        this.workspace = workspace;
        this.options = options;
        this.threads = threads;
        this.diagnostics = diagnostics;
    }

    /** False if the job surely gets no marker. Preprocessing tells, at a small part of the cost of the steps. */
    boolean mayHaveMarkers(Job job) throws IOException {
        boolean fromIr = job.value("-x").orElse("").equals("ir");
        if (options.isAutomatic() || fromIr || HIDDEN_SOURCES.stream().anyMatch(job::has)) return true;
        Path preprocessed = workspace.newFile(".i");
        Job probe = job.withoutSideFiles().producing("-E", preprocessed).with("-P");
        // The compile itself will say what is wrong.
        if (workspace.runQuietly(probe.words(), workspace.newFile(".log")) != 0) return true;
        String text = Files.readString(preprocessed, ISO_8859_1);
        return MARKER_WORDS.stream().anyMatch(text::contains);
    }

    /** Returns the exit status of the first step that fails, or 0. */
    int run(Job job) throws IOException {
        MarkerOptions own = job.has("-fgpu-rdc") ? options.apartFromOthers(identity(job)) : options;
        MarkerPass pass = new MarkerPass(own, threads, diagnostics);
        Path raw = workspace.newFile(".ll");
        int status = workspace.run(
                job.producing("-emit-llvm", raw).with(KEEP_USE_ORDER, NO_PASSES).words());
        if (status != 0) return status;
        rewrite(raw, job, pass, MarkerPass.Stage.EARLY);

        Path optimized = workspace.newFile(".ll");
        status = workspace.run(job.reading(raw)
                .producing("-emit-llvm", optimized)
                .with(KEEP_USE_ORDER)
                .words());
        if (status != 0) return status;
        rewrite(optimized, job, pass, MarkerPass.Stage.LATE);

        // This step would write the optimizer's remarks over with none.
        return workspace.run(
                job.reading(optimized).withoutRemarksFile().with(NO_PASSES).words());
    }

    /** The driver gives each compilation an id, from its file and its flags. */
    private static String identity(Job job) {
        return job.words().stream()
                .filter(word -> word.startsWith("-cuid="))
                .findFirst()
                .orElse(job.input());
    }

    private static void rewrite(Path file, Job job, MarkerPass pass, MarkerPass.Stage stage) throws IOException {
        IrModule module = IrModule.parse(new SourceText(job.input() + " (as IR)", Files.readAllBytes(file)));
        Patch patch = MarkerPass.isInstrumented(module) ? new Patch(module.source()) : pass.run(module, stage);
        if (patch.isEmpty()) patch = UseListOrders.dropUnreliable(module);
        if (patch.isEmpty()) return;
        try (OutputStream out = Files.newOutputStream(file)) {
            patch.writeTo(out);
        }
    }
}
