package dev.wavesmith.bench;

import dev.wavesmith.analysis.predict.Recording;
import dev.wavesmith.analysis.predict.Recordings;
import dev.wavesmith.analysis.predict.TracedWave;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.codeobject.KernelUsage;
import dev.wavesmith.codeobject.llvm.Demangler;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.predict.Launches;
import dev.wavesmith.timing.predict.Prediction;
import dev.wavesmith.timing.predict.Predictor;
import dev.wavesmith.timing.predict.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel of the trace corpus, with its waves in two halves: one that predictions may take a profile from, and one
 * that they are scored against.
 *
 * @param capture the corpus's case, whose name starts with the target
 * @param name the same for every capture of one source, whatever the target
 * @param loop the hottest, or null if whole waves are scored
 * @param known empty if there is only one wave
 * @param symbol null if the capture has only a listing, or code without symbols
 */
record RealKernel(
        String capture,
        String name,
        Recording all,
        Recording known,
        Recording scored,
        @Nullable Loop loop,
        @Nullable Symbol symbol) {
    record Symbol(CodeObject object, KernelSymbol kernel) {}

    private static final int FEWEST_SCORED = 1000;

    static List<RealKernel> inCorpus(Path corpus) throws IOException {
        List<RealKernel> kernels = new ArrayList<>();
        try (Stream<Path> cases = Files.list(corpus.resolve("sqtt"))) {
            for (Path folder : cases.filter(Files::isDirectory).sorted().toList()) {
                String capture = folder.getFileName().toString();
                for (Dispatch dispatch : Capture.open(folder).dispatches()) {
                    for (Recording all : Recordings.of(dispatch, _ -> true)) {
                        RealKernel real = of(capture, dispatch, all);
                        // A small kernel without a loop shows little but cold caches.
                        if (real.isScored() || real.loop != null) kernels.add(real);
                    }
                }
            }
        }
        return kernels;
    }

    private static RealKernel of(String capture, Dispatch dispatch, Recording all) {
        Kernel kernel = all.kernel();
        String name = KernelFilter.shortName(kernel.name());
        Symbol found = null;
        for (Code code : dispatch.code().opened()) {
            for (CodeObject object : code.codeObject().stream().toList()) {
                for (KernelSymbol symbol : object.kernels()) {
                    if (Demangler.demangle(symbol.name()).equals(kernel.name())) {
                        found = new Symbol(object, symbol);
                    }
                }
            }
        }
        int[] sides = sides(all.waves());
        return new RealKernel(
                capture,
                // Code without symbols is known by its case.
                found == null ? capture.substring(capture.indexOf('_') + 1) : name.substring(name.lastIndexOf(':') + 1),
                all,
                side(all, sides, 1),
                side(all, sides, 0),
                all.laps().hottest().orElse(null),
                found);
    }

    /** The halves lie as far apart as the capture allows: on other engines, else on other SIMDs, else every other wave. */
    private static int[] sides(List<TracedWave> waves) {
        for (ToIntFunction<TracedWave> place :
                List.<ToIntFunction<TracedWave>>of(TracedWave::engine, TracedWave::simd)) {
            List<Integer> places =
                    waves.stream().map(place::applyAsInt).distinct().sorted().toList();
            if (places.size() > 1) {
                return waves.stream()
                        .mapToInt(wave -> places.indexOf(place.applyAsInt(wave)) % 2)
                        .toArray();
            }
        }
        return IntStream.range(0, waves.size()).map(wave -> wave % 2).toArray();
    }

    private static Recording side(Recording all, int[] sides, int side) {
        return new Recording(
                all.kernel(),
                IntStream.range(0, sides.length)
                        .filter(wave -> sides[wave] == side)
                        .mapToObj(all.waves()::get)
                        .toList(),
                0);
    }

    Kernel kernel() {
        return all.kernel();
    }

    Target target() {
        return kernel().target();
    }

    boolean isGfx9() {
        return target().generation() == Generation.GFX9;
    }

    /** Smaller kernels serve only for fitting. */
    boolean isScored() {
        return all.waves().stream().mapToLong(TracedWave::records).sum() >= FEWEST_SCORED;
    }

    double measured() {
        return scored.laps().medianCycles(loop);
    }

    /** The launch that {@code predict} assumes. */
    Launch fitting() {
        return symbol == null ? Launch.of(1, 1) : Launches.of(KernelUsage.of(symbol.object, symbol.kernel));
    }

    /** How the waves really shared their SIMD. */
    Launch launched() {
        return all.launch();
    }

    /** Paths and latencies come from the known half alone. There must be one. */
    Profile profile(Timings timings) {
        return known.profile(timings).with(launched());
    }

    Prediction predict(Timings timings, Profile profile) {
        return new Predictor(kernel(), timings, profile).predict();
    }

    /** The figure to compare with {@link #measured}. */
    double cycles(Prediction prediction) {
        return (loop == null ? prediction.wave() : prediction.of(loop).orElseThrow()).cycles();
    }

    /** Signed, as a share of the measured cycles. */
    double error(double cycles) {
        return cycles / measured() - 1;
    }
}
