package dev.wavesmith.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.timing.Accuracy;
import dev.wavesmith.timing.Timings;
import java.io.IOException;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Notices when the model drifts from its tables. The held-out errors take longer: {@code scripts/bench accuracy}. */
class AccuracyTest {
    private static List<RealKernel> corpus;
    private static List<RealKernel> scored;

    @BeforeAll
    static void readCorpus() throws IOException {
        corpus = RealKernel.inCorpus(Corpus.path("sqtt").getParent());
        scored = corpus.stream().filter(RealKernel::isScored).toList();
    }

    @Test
    void theTableHoldsWhatTheFitGives() {
        for (Target target : List.of(Target.GFX950, Target.GFX1201)) {
            boolean isGfx9 = target.generation() == Generation.GFX9;
            Fit.to(corpus.stream().filter(real -> real.isGfx9() == isGfx9).toList())
                    .forEach((parameter, value) ->
                            assertEquals(value, Timings.of(target).get(parameter), target + " " + parameter));
        }
    }

    @Test
    void theModelStaysNearTheCaptures() {
        double traced = medianError(Score::traced);
        double untraced = medianError(Score::untraced);
        assertTrue(traced < 0.07 && untraced < 0.25, traced + " with a trace, " + untraced + " without");
    }

    @Test
    void anErrorIsClaimedForJustTheKernelsThatThereAre() {
        for (Target target : Target.values()) {
            long kernels =
                    scored.stream().filter(real -> real.target() == target).count();
            long claimed = Accuracy.of(target, Accuracy.Given.NOTHING)
                    .map(Accuracy::kernels)
                    .orElse(0);
            assertEquals(kernels, claimed, target.toString());
        }
    }

    private static double medianError(ToDoubleFunction<Score> cycles) {
        return Bench.median(scored.stream()
                .mapToDouble(real ->
                        Math.abs(real.error(cycles.applyAsDouble(Score.of(real, Timings.of(real.target()))))))
                .filter(Double::isFinite)
                .toArray());
    }
}
