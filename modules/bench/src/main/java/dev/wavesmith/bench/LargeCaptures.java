package dev.wavesmith.bench;

import dev.wavesmith.base.OutputFile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.synth.PlausibleScript;
import dev.wavesmith.synth.Run;
import dev.wavesmith.synth.Script;
import dev.wavesmith.synth.SyntheticCapture;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes large captures in the scratch folder, or finds them there from an earlier run. */
final class LargeCaptures {
    static final long MEGABYTE = 1_000_000;
    static final String KERNEL = "examples/gemm/synthetic_gfx942_code_object_id_1.out";

    private static final String DONE = "done";
    private static final int RESIDENT_WORKGROUPS = 4;
    private static final int WAVES = 4;
    /** What one wave's trip through the example's loop takes in a trace, roughly. */
    private static final int BYTES_PER_TRIP = 220;

    private LargeCaptures() {}

    /** The largest trace of a corpus case, repeated without its header, in this many files. */
    static Path grown(Bench bench, String name, long megabytes, int files) throws IOException {
        Path folder = bench.scratch(name + "-" + megabytes + "MB-" + files);
        if (Files.exists(folder.resolve(DONE))) return folder;
        Path source = bench.corpus().resolve("sqtt").resolve(name);
        try (Stream<Path> entries = Files.list(source)) {
            for (Path file : entries.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().endsWith(".att"))
                    .toList()) {
                Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Path largest = Path.of(Capture.open(source).traces().stream()
                .max(Comparator.comparingLong(Trace::bytes))
                .orElseThrow()
                .name());
        byte[] trace = Files.readAllBytes(largest);
        long copies = Math.max(1, megabytes * MEGABYTE / files / trace.length);
        for (int engine = 0; engine < files; engine++) {
            String file = String.valueOf(largest.getFileName()).replaceFirst("engine_\\d+", "engine_" + engine);
            OutputFile.write(folder.resolve(file), List.of(), raw -> {
                OutputStream out = new BufferedOutputStream(raw, 1 << 20);
                out.write(trace, 0, Header.BYTES);
                for (long copy = 0; copy < copies; copy++) out.write(trace, Header.BYTES, trace.length - Header.BYTES);
                out.flush();
            });
        }
        Files.createFile(folder.resolve(DONE));
        return folder;
    }

    /** A synthetic trace of the example's kernel in which nothing repeats: sixteen waves that live from start to end. */
    static Path generated(Bench bench, long megabytes) throws IOException {
        Path folder = bench.scratch("generated-" + megabytes + "MB");
        if (Files.exists(folder.resolve(DONE))) return folder;
        int trips = Math.toIntExact(megabytes * MEGABYTE / BYTES_PER_TRIP / RESIDENT_WORKGROUPS / WAVES);
        Path kernel = bench.project().resolve(KERNEL);
        new SyntheticCapture(folder, kernel).dispatch(1, "gemm", run -> {
            for (int slot = 0; slot < RESIDENT_WORKGROUPS; slot++) launch(run, slot, trips);
        });
        Files.createFile(folder.resolve(DONE));
        return folder;
    }

    static long bytes(Path capture) {
        return Capture.open(capture).traces().stream().mapToLong(Trace::bytes).sum();
    }

    private static void launch(Run run, int slot, int trips) {
        run.workgroup(
                SyntheticCapture.FIRST_CYCLE * (slot + 1),
                slot,
                WAVES,
                wave -> new PlausibleScript(Script.looping(trips), (long) slot * WAVES + wave));
    }
}
