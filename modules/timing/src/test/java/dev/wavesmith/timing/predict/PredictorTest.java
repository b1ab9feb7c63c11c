package dev.wavesmith.timing.predict;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Itinerary;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.model.Limit;
import dev.wavesmith.timing.model.Program;
import dev.wavesmith.timing.model.Simd;
import dev.wavesmith.timing.model.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Loops whose cycles can be worked out by hand from the tables. */
class PredictorTest {
    private static final Timings CDNA = Timings.of(Target.GFX942);
    private static final Timings RDNA = Timings.of(Target.GFX1201);
    private static final String MFMA = "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]\n";
    private static final String ADD = "v_add_u32 v9, v8, v8\n";
    private static final String LOAD = "global_load_dword v4, v0, s[0:1]\n";

    static Kernel kernel(Timings timings, String text) {
        return Assembly.parse("test.s", text, timings.target()).kernels().getFirst();
    }

    private static Kernel looped(Timings timings, String body) {
        return kernel(timings, "top:\n" + body + "s_cbranch_scc1 top\ns_endpgm\n");
    }

    private static Estimate loop(Timings timings, Launch launch, String body) {
        return new Predictor(looped(timings, body), timings, Profile.untraced(launch))
                .predict()
                .loops()
                .getFirst();
    }

    private static double cycles(Timings timings, String body) {
        return loop(timings, Launch.of(1, 1), body).cycles();
    }

    @Test
    void aWaveIssuesOnceATurn() {
        assertEquals(10 * 4 + CDNA.get(Parameter.BRANCH_CYCLES), cycles(CDNA, ADD.repeat(10)));
    }

    @Test
    void vectorWorkIsFreeInAMatrixInstructionsWindow() {
        Estimate estimate = loop(CDNA, Launch.of(1, 1), (MFMA + ADD.repeat(7)).repeat(3) + MFMA);
        assertEquals(4 * 32, estimate.cycles());
        assertEquals(Limit.MATRIX, estimate.limit());
        assertEquals(1, estimate.matrixEfficiency(), 0.01);
        assertEquals(4 * 32 + 3 * 4, cycles(CDNA, (MFMA + ADD.repeat(8)).repeat(3) + MFMA));
    }

    @Test
    void wavesShareTheMatrixPipe() {
        assertEquals(4 * 32, loop(CDNA, Launch.of(4, 1), MFMA.repeat(4)).simdCycles(), 2);
    }

    @Test
    void theFloorIsTheWorkOfTheBusiestUnit() {
        Kernel kernel = looped(CDNA, MFMA.repeat(2) + ADD.repeat(3) + LOAD + "s_waitcnt vmcnt(0)\n");
        Predictor predictor = new Predictor(kernel, CDNA, Profile.untraced(Launch.of(2, 1)));
        assertEquals(2 * 32, predictor.floor(kernel.flow().loops().all().getFirst()));
    }

    @Test
    void aWaveIsNotTakenToLeaveBeforeItsLoop() {
        Kernel kernel = kernel(CDNA, "s_cbranch_scc0 top\ns_endpgm\ntop:\n" + ADD + "s_cbranch_scc1 top\ns_endpgm\n");
        assertEquals(
                4,
                new Predictor(kernel, CDNA, Profile.untraced(Launch.of(1, 1)))
                        .predict()
                        .wave()
                        .instructions());
    }

    @Test
    void otherWavesHideALoadsLatency() {
        String body = LOAD + "s_waitcnt vmcnt(0)\n";
        Estimate alone = loop(CDNA, Launch.of(1, 1), body);
        Estimate four = loop(CDNA, Launch.of(4, 1), body);
        assertEquals(Limit.MEMORY_LATENCY, alone.limit());
        assertTrue(alone.cycles() > CDNA.get(Parameter.VMEM_LATENCY));
        assertEquals(alone.cycles(), four.cycles());
        assertEquals(alone.simdCycles() / 4, four.simdCycles(), 5);
    }

    @Test
    void wavesThatOthersStarveDoNotMakeABusyLoopSeemIdle() {
        Estimate estimate = loop(CDNA, Launch.of(8, 1), LOAD + "s_waitcnt vmcnt(0)\n" + ADD.repeat(25));
        assertEquals(Limit.VALU, estimate.limit());
        assertEquals(25 * 4, estimate.simdCycles(), 3);
    }

    @Test
    void aWaitCoversOnlyWhatItCounts() {
        assertTrue(cycles(CDNA, LOAD + "s_waitcnt lgkmcnt(0)\n") < 50);
        double oneAhead = cycles(CDNA, LOAD + "s_waitcnt vmcnt(1)\n");
        assertTrue(oneAhead < 0.7 * cycles(CDNA, LOAD + "s_waitcnt vmcnt(0)\n"), "" + oneAhead);
    }

    @Test
    void aLoadIntoOneHalfDoesNotHoldUpTheOther() {
        String body = "global_load_d16_b16 v4, v0, s[0:1]\nds_store_b16_d16_hi v1, v4\n";
        assertTrue(cycles(RDNA, body) < 50);
    }

    @Test
    void theMemoryPipeServesAllSimds() {
        Estimate estimate = loop(
                CDNA, Launch.of(8, 1), "global_load_dwordx4 v[4:7], v0, s[0:1]\n".repeat(8) + "s_waitcnt vmcnt(0)\n");
        assertEquals(Limit.VECTOR_MEMORY, estimate.limit());
        assertEquals(4 * 8 * 1024.0 / CDNA.get(Parameter.VMEM_BYTES_PER_CYCLE), estimate.simdCycles(), 5);
    }

    @Test
    void gfx12sLdsWaitAndBarrierCostWhatTheTableSays() {
        String read = "ds_load_b32 v1, v0\n";
        double waiting = cycles(RDNA, read + "s_wait_dscnt 0\n") - cycles(RDNA, read);
        assertEquals(RDNA.get(Parameter.LDS_LATENCY), waiting, 2);
        double meeting = cycles(RDNA, "s_barrier_signal -1\ns_barrier_wait -1\n") - cycles(RDNA, "");
        assertEquals(RDNA.get(Parameter.BARRIER_LATENCY), meeting, 2);
    }

    @Test
    void aBarrierHoldsOnlyTheWavesOfOneGroup() {
        Kernel kernel = kernel(CDNA, "s_cbranch_scc1 meet\ns_sleep 20\nmeet:\ns_barrier\ns_endpgm\n");
        Itinerary routes = Itinerary.of(List.of(new int[] {0, 1, 2}, new int[] {0, 2}));
        Program program = Program.of(kernel, CDNA, _ -> 0);
        assertTrue(Simd.run(program, Launch.of(2, 2), routes, null).getLast().cycles() > 1200);
        assertTrue(Simd.run(program, Launch.of(2, 1), routes, null).getLast().cycles() < 100);
    }

    @Test
    void aTracedLatencyTakesThePlaceOfTheTables() {
        Kernel kernel = looped(CDNA, LOAD + "s_waitcnt vmcnt(0)\n");
        Profile profile = Profile.traced(
                kernel.flow(), Launch.of(1, 1), List.of(new int[] {0, 0, 0, 1}), new int[] {2000, 0, 0, 0});
        Estimate estimate =
                new Predictor(kernel, CDNA, profile).predict().loops().getFirst();
        assertEquals(2000 + CDNA.get(Parameter.BRANCH_CYCLES), estimate.cycles());
        assertEquals(3, estimate.trips());
    }

    @Test
    void unguardedCodeRunsAsWithTheWeakestWaits() {
        String loads = "ds_read_b32 v1, v0\nds_read_b32 v2, v0\n" + LOAD;
        String bare = loads + "v_add_u32 v1, v1, v1\nv_add_u32 v2, v2, v4\nv_add_u32 v3, v1, v2\n";
        String guarded = bare.replace("v_add_u32 v1", "s_waitcnt lgkmcnt(1)\nv_add_u32 v1")
                .replace("v_add_u32 v2", "s_waitcnt vmcnt(0) lgkmcnt(0)\nv_add_u32 v2");
        Itinerary routes = Itinerary.of(List.of(new int[] {0, 0, 0, 1}));
        List<Timeline> implied =
                Simd.run(Program.unguarded(looped(CDNA, bare), CDNA, _ -> 0), Launch.of(1, 1), routes, null);
        List<Timeline> written =
                Simd.run(Program.of(looped(CDNA, guarded), CDNA, _ -> 0), Launch.of(1, 1), routes, null);
        assertEquals(Simd.end(written), Simd.end(implied));
    }

    @Test
    void theLikelyPathHasActiveLanesAndGoesAllTheWayRound() {
        Kernel kernel = kernel(CDNA, """
                top: s_cbranch_execz skip
                     s_nop 0
                skip: s_cbranch_execnz work
                     s_branch next
                work: s_cbranch_scc0 top
                next: s_cbranch_scc1 top
                     s_endpgm
                """);
        Routes routes = new Routes(kernel.flow(), Profile.untraced(Launch.of(1, 1)));
        assertArrayEquals(
                new int[] {0, 1, 2, 4, 5},
                routes.round(kernel.flow().loops().all().getFirst()));
        assertArrayEquals(new int[] {0, 1, 2, 4, 5, 6}, routes.through());
    }

    @Test
    void aRunThatWouldNotFitInMemoryIsRefused() {
        Predictor predictor = new Predictor(
                looped(CDNA, "s_cbranch_scc0 top\n".repeat(100)), CDNA, Profile.untraced(Launch.of(8, 1)));
        assertThrows(InputException.class, () -> predictor.predict(1_000_000));
    }
}
