package dev.wavesmith.timing.predict;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final ControlFlow OLD = flow("""
                 s_mov_b32 s2, 0
            top: global_load_dword v4, v0, s[0:1]
                 v_add_u32 v9, v8, v8
                 s_cbranch_scc1 top
                 s_endpgm
            """);
    private static final Profile PROFILE =
            Profile.traced(OLD, Launch.of(1, 1), List.of(new int[] {0, 1, 1, 1, 2}), new int[] {0, 700, 0, 0, 0});

    private static ControlFlow flow(String text) {
        return PredictorTest.kernel(Timings.of(Target.GFX942), text).flow();
    }

    @Test
    void routesAndLatenciesFollowCodeThatMoved() {
        ControlFlow moved = flow("""
                     s_mov_b32 s2, 0
                     s_branch top
                end: s_endpgm
                top: v_add_u32 v9, v8, v8
                     global_load_dword v4, v0, s[0:1]
                     s_cbranch_scc1 top
                     s_branch end
                """);
        Profile profile = PROFILE.movedTo(OLD, moved, new int[] {0, 4, 3, 5, 2});
        assertArrayEquals(new int[] {0, 2, 2, 2, 3, 1}, profile.routes().getFirst());
        assertEquals(700, profile.latency(4));
        assertEquals(0, profile.latency(3));
    }

    @Test
    void withOtherBranchesTheCountsAreKept() {
        ControlFlow changed = flow("""
                     s_mov_b32 s2, 0
                top: global_load_dword v4, v0, s[0:1]
                     v_add_u32 v9, v8, v8
                     s_cbranch_scc0 end
                     s_branch top
                end: s_endpgm
                """);
        Profile profile = PROFILE.movedTo(OLD, changed, new int[] {0, 1, 2, 3, 5});
        assertEquals(List.of(), profile.routes());
        assertEquals(3, profile.trips(changed, changed.loops().all().getFirst()));
        assertEquals(700, profile.latency(1));
    }
}
