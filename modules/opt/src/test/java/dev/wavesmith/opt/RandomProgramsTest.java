package dev.wavesmith.opt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded programs keep their results on the {@link ToyGpu}. {@code -Dwavesmith.seeds=N} runs more. */
final class RandomProgramsTest {
    private static final int SEEDS = Integer.getInteger("wavesmith.seeds", 25);
    private static final List<String> PLANS = List.of(
            "-O0",
            "-O1",
            "-O2",
            "-O3",
            "DeadCodeEliminationPass RedundantMovEliminationPass",
            "StinkyDAGSchedulerPass SetMatrixReusePass InsertDelayAluPass RemoveDelayAluPass",
            "RaiseVgprMsbPass StinkyRemoveWaitCntPass StinkyRemoveNopPass RemoveWaitAluPass StinkyDAGSchedulerPass "
                    + "StinkyWaitCntInsertionPass InsertWaitAluPass InsertHazardNopPass InsertVgprMsbPass InsertDelayAluPass");

    @ParameterizedTest
    @ValueSource(strings = {"gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201", "gfx1250"})
    void keepTheirResults(String name) {
        Target target = Target.named(name);
        for (int seed = 0; seed < SEEDS; seed++) {
            String program = RandomProgram.of(seed, target);
            List<String> expected = ToyGpu.run(program, target);
            Assembly assembly = Runs.parse(program, target);
            for (String plan : PLANS) {
                // The search takes far longer than the others.
                if (plan.equals("-O3") && seed % 25 != 0) continue;
                Runs.Result result = Runs.run(plan, assembly);
                String story = "seed " + seed + ", " + plan + "\n" + result.log() + "\n";
                assertThat(ToyGpu.run(result.text(), target))
                        .as(() -> story + program + "\nbecame\n" + result.text())
                        .isEqualTo(expected);
                assertThat(result.log()).as(story).doesNotContain("skipped:", "new fault", "cannot tell");
            }
        }
    }

    /** The judge must be able to convict. */
    @ParameterizedTest
    @CsvSource({
        "gfx942, s_waitcnt",
        "gfx1201, s_wait_loadcnt_dscnt",
        "gfx1201, s_wait_kmcnt",
        "gfx1250, s_wait_asynccnt",
        "gfx1250, s_set_vgpr_msb"
    })
    void loseThemWithoutTheirGuards(String name, String guard) {
        Target target = Target.named(name);
        long changed = IntStream.range(0, 20)
                .mapToObj(seed -> RandomProgram.of(seed, target))
                .filter(program -> !ToyGpu.run(program.replaceAll("(?m)^ *" + guard + " .*\n", ""), target)
                        .equals(ToyGpu.run(program, target)))
                .count();
        assertThat(changed).isGreaterThanOrEqualTo(3);
    }
}
