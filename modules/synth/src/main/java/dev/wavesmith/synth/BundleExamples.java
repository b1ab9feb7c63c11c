package dev.wavesmith.synth;

import dev.wavesmith.synth.SyntheticBundle.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the bundles in examples/iree. Its argument is the examples folder. */
public final class BundleExamples {
    private static final int LAYERS = 2;
    private static final long BYTES = 60_000;

    private BundleExamples() {}

    public static void main(String[] arguments) throws IOException {
        Path examples = Path.of(arguments[0]);
        Path folder = Files.createDirectories(examples.resolve("iree"));
        new SyntheticBundle(Shape.CPU, LAYERS, 1).write(folder.resolve("cpu.ireeprof"), BYTES);
        new SyntheticBundle(Shape.GPU, LAYERS, 2).write(folder.resolve("before.ireeprof"), BYTES);
        new SyntheticBundle(Shape.GPU, LAYERS, 3)
                .scale("attention", 1.4)
                .write(folder.resolve("after.ireeprof"), BYTES);
        new SyntheticBundle(Shape.COUNTERS, LAYERS, 4)
                .traced(
                        Files.readAllBytes(examples.resolve("gemm/synthetic_gfx942_code_object_id_1.out")),
                        Files.readAllBytes(examples.resolve("gemm/synthetic_0_shader_engine_0_1.att")))
                .write(folder.resolve("traced.ireeprof"), BYTES);
    }
}
