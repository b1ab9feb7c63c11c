package dev.wavesmith.timing.predict;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

/** What holds for any code, however its branches and barriers are tangled. */
class ModelPropertiesTest {
    private static final Timings TIMINGS = Timings.of(Target.GFX1201);
    private static final int LABELS = 4;

    @Provide
    Arbitrary<String> programs() {
        Arbitrary<String> plain = Arbitraries.of(
                "v_add_f32 v1, v1, v2",
                "v_rcp_f32 v2, v1",
                "v_cmp_eq_u32 vcc_lo, v1, v2",
                "s_add_co_u32 s4, s4, 1",
                "v_wmma_f32_16x16x16_f16 v[8:15], v[16:19], v[20:23], v[8:15]",
                "global_load_b128 v[16:19], v0, s[0:1]",
                "ds_load_b128 v[20:23], v0",
                "s_load_b32 s5, s[0:1], 0",
                "s_wait_loadcnt 0",
                "s_wait_dscnt 1",
                "s_wait_kmcnt 0",
                "s_barrier_signal -1",
                "s_barrier_wait -1",
                "s_setprio 2",
                ".long 0xffffffff");
        Arbitrary<String> branch = Arbitraries.of("s_branch l", "s_cbranch_scc1 l", "s_cbranch_execnz l")
                .flatMap(start -> Arbitraries.integers().between(0, LABELS - 1).map(label -> start + label));
        Arbitrary<String> line = Arbitraries.frequencyOf(Tuple.of(6, plain), Tuple.of(1, branch));
        return line.list().ofMaxSize(12).list().ofSize(LABELS).map(ModelPropertiesTest::text);
    }

    private static String text(List<List<String>> parts) {
        StringBuilder text = new StringBuilder("s_nop 0\n");
        for (int label = 0; label < parts.size(); label++) {
            text.append("l" + label + ":\n" + String.join("\n", parts.get(label)) + "\n");
        }
        return text + "s_endpgm\n";
    }

    @Property(tries = 300, seed = "10")
    void everyLoopGetsFiguresThatAgree(
            @ForAll("programs") String text,
            @ForAll @IntRange(min = 1, max = 6) int waves,
            @ForAll @IntRange(min = 1, max = 3) int group) {
        Kernel kernel = PredictorTest.kernel(TIMINGS, text);
        Prediction prediction = new Predictor(kernel, TIMINGS, Profile.untraced(Launch.of(waves, group))).predict(8);
        assertEquals(kernel.flow().loops().all().size(), prediction.loops().size());
        for (Estimate loop : prediction.loops()) {
            assertEquals(8 * waves, prediction.runOf(loop.loop()).laps().passes(loop.loop()));
            assertTrue(loop.cycles() >= loop.instructions(), "no wave issues twice in a cycle");
            assertTrue(loop.limitShare() > 0 && loop.limitShare() <= 1);
        }
    }

    @Property(tries = 200, seed = "10")
    void slowerMemoryNeverSpeedsALoneWaveUp(@ForAll("programs") String text) {
        Kernel kernel = PredictorTest.kernel(TIMINGS, text);
        Profile profile = Profile.untraced(Launch.of(1, 1));
        Timings slower = TIMINGS.with(Parameter.VMEM_LATENCY, 1000).with(Parameter.LDS_LATENCY, 100);
        assertTrue(new Predictor(kernel, slower, profile).predict(2).wave().cycles()
                >= new Predictor(kernel, TIMINGS, profile).predict(2).wave().cycles());
    }
}
