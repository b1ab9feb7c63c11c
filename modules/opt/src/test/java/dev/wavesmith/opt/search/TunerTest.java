package dev.wavesmith.opt.search;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.opt.schedule.Boundary;
import dev.wavesmith.opt.schedule.Dependences;
import dev.wavesmith.opt.schedule.Regions;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.predict.Profile;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TunerTest {
    private static final Profile ALONE = Profile.untraced(Launch.of(1, 1));
    private static final String MFMA = "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]\n";
    private static final String FIRST = "global_load_dword v4, v10, s[0:1]\n";
    private static final String SECOND = "global_load_dword v5, v11, s[0:1]\n";

    private static Assembly looped(String body) {
        StringBuilder text = new StringBuilder("top:\n" + body + "s_cbranch_scc1 top\ns_nop 15\n");
        // Results that are not stored would be dead code.
        for (String result : List.of("a[0:3]", "v[4:7]", "v[20:23]", "v[24:27]", "v[28:31]", "v[32:35]", "v[36:39]")) {
            text.append("global_store_dwordx4 v18, " + result + ", s[0:1]\n");
        }
        return Assembly.parse("test.s", text + "s_endpgm\n", Target.GFX942);
    }

    private static Kernel kernel(String body) {
        return looped(body).kernels().getFirst();
    }

    private static Tuned tune(Assembly assembly, Profile profile) {
        return new Tuner(assembly.kernels().getFirst(), Context.of(assembly), profile).tune(Watch.NONE);
    }

    private static String adds(int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) text.append("v_add_u32 v" + (20 + i) + ", v" + (20 + i) + ", v19\n");
        return text.toString();
    }

    private static List<String> text(Tuned tuned) {
        return Arrays.stream(tuned.optimized().kernel().flow().code())
                .map(Object::toString)
                .toList();
    }

    @Test
    void vectorWorkGoesIntoTheMatrixWindowsAndTheSameWayEachTime() {
        Assembly assembly = looped(MFMA.repeat(4) + adds(20));
        Tuned tuned = tune(assembly, ALONE);
        Tuned.Gain loop = tuned.gains().getLast();
        assertEquals(Tuned.Outcome.CHANGED, loop.outcome());
        assertTrue(loop.before() > 190, loop.toString());
        assertEquals(4 * 32, loop.after(), 1);
        assertEquals(text(tuned), text(tune(assembly, ALONE)));
    }

    @Test
    void aLoopThatCannotGainIsLeftAsWritten() {
        Assembly assembly = looped(MFMA + adds(2) + "s_nop 0\n" + MFMA + MFMA);
        Tuned tuned = tune(assembly, ALONE);
        assertEquals("s_nop 0", text(tuned).get(3));
        assertEquals(Tuned.Outcome.SATURATED, tuned.gains().getLast().outcome());
    }

    @Test
    void theLoadThatATraceShowsToBeSlowGoesFirst() {
        String scalar = "s_load_dword s4, s[2:3], 0\ns_waitcnt lgkmcnt(0)\n";
        String chain = "v_add_u32 v10, v10, v19\n".repeat(40);
        Assembly assembly = looped(chain + FIRST + scalar + "s_waitcnt vmcnt(0)\nv_add_u32 v6, s4, v4\n");
        Kernel kernel = assembly.kernels().getFirst();
        int[] latencies = new int[kernel.flow().code().length];
        latencies[41] = 3000;
        Profile traced = Profile.traced(kernel.flow(), Launch.of(1, 1), List.of(new int[] {0, 0, 0, 1}), latencies);
        assertTrue(text(tune(assembly, traced)).indexOf("s_load_dword s4, s[2:3], 0") < 3);
        assertEquals(
                Tuned.Outcome.NO_GAIN, tune(assembly, ALONE).gains().getLast().outcome());
    }

    @Test
    void aGainThatHangsOnOneFigureDoesNotCount() {
        // The scalar work outlasts the load by a little, unless memory is slower than the table says.
        Judge judge = new Judge(Timings.of(Target.GFX942));
        Version busy = new Version(kernel("s_add_u32 s8, s8, 1\n".repeat(120)), ALONE);
        Version waiting = new Version(kernel(FIRST + "s_waitcnt vmcnt(0)\n"), ALONE);
        assertTrue(judge.cycles(waiting, 0) < 0.97 * judge.cycles(busy, 0));
        assertFalse(judge.survives(busy, waiting, 0));

        Version twice = new Version(kernel(FIRST + "s_waitcnt vmcnt(0)\n" + SECOND + "s_waitcnt vmcnt(0)\n"), ALONE);
        assertTrue(judge.survives(twice, waiting, 0));
    }

    @Test
    void movesKeepToTheDependencesAndCanBeUndone() {
        Assembly assembly = Assembly.read(Corpus.path("asm/gfx1100/triton_attention.s"), Target.GFX1100);
        Random random = new Random(10);
        int[] moves = {0};
        Regions.reorder(assembly.kernels().getFirst(), Context.of(assembly), Boundary.Rules.PIPELINE, graph -> {
            Order order = new Order(graph);
            for (int i = 0; i < 200; i++) {
                int[] before = order.nodes().clone();
                if (!order.move(random.nextInt(graph.size()), random.nextInt(graph.size()))) continue;
                moves[0]++;
                assertLegal(graph, order);
                if (random.nextBoolean()) continue;
                order.undo();
                assertArrayEquals(before, order.nodes());
            }
            return graph.sourceOrder();
        });
        assertTrue(moves[0] > 1000, moves[0] + " moves");
    }

    private static void assertLegal(Dependences graph, Order order) {
        for (int node = 0; node < graph.size(); node++) {
            assertEquals(node, order.nodes()[order.slot(node)]);
            for (int edge = graph.firstEdge(node); edge < graph.firstEdge(node + 1); edge++) {
                assertTrue(order.slot(node) < order.slot(graph.target(edge)));
            }
        }
    }
}
