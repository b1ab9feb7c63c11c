package dev.wavesmith.bench;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.timing.predict.Launches;
import dev.wavesmith.timing.predict.Profile;
import org.junit.jupiter.api.Test;

/** One case of {@code scripts/bench tune}. */
class ShuffledLoopTest {
    /** Its outer loop, rated with one pass of the inner one, happens to be faster with the poor order. */
    @Test
    void theSearchMendsAnInnerLoop() {
        Assembly assembly = Assembly.read(Corpus.path("asm/gfx1100/sgemm_compiled.s"), Target.GFX1100);
        CompiledKernel compiled =
                new CompiledKernel("sgemm.s", assembly, assembly.kernels().getFirst());
        Profile profile = Profile.untraced(new Launches(assembly).of(compiled.kernel()));
        int loop = compiled.hottestLoop(profile);
        CompiledKernel shuffled = compiled.shuffled(loop, profile);
        double good = CompiledKernel.loopCycles(compiled.kernel(), profile)[loop];
        double poor = CompiledKernel.loopCycles(shuffled.kernel(), profile)[loop];
        double mended = CompiledKernel.loopCycles(shuffled.tuned(profile), profile)[loop];
        assertTrue(poor > 1.05 * good, good + " became " + poor);
        assertTrue(poor - mended >= 0.9 * (poor - good), poor + " became " + mended + ", and not " + good);
    }
}
