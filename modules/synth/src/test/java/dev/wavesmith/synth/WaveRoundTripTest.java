package dev.wavesmith.synth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.synth.Recording.Instruction;
import dev.wavesmith.synth.Recording.TracedWave;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Waves that take random paths through a kernel come back with each instruction's address and time, in every family. */
class WaveRoundTripTest {
    private static final int WAVES = 4;
    private static final int TRIPS = 700;
    private static final long FUNCTION = Recording.ENTRY + 4 * 16;

    /** A loop with a barrier, two ways through it and an indirect call. */
    private static final String KERNEL = """
            s_load_dword s0, s[0:1], 0x0
            s_waitcnt lgkmcnt(0)
            global_load_dword v1, v[2:3], off
            v_add_f32 v0, v0, v0
            s_cbranch_vccz 3
            ds_write_b32 v0, v1
            v_mul_f32 v0, v0, v0
            v_mul_f32 v0, v0, v0
            s_waitcnt vmcnt(0)
            s_swappc_b64 s[30:31], s[4:5]
            BARRIER
            s_add_u32 s0, s0, 1
            s_cbranch_scc1 -11
            global_store_dword v[2:3], v0, off
            s_endpgm
            s_nop 0
            v_exp_f32 v0, v0
            ds_read_b32 v1, v0
            s_setpc_b64 s[30:31]
            """;

    private record Step(long address, long time, long issue) {}

    private static final class RandomWave implements Script {
        final List<Step> steps = new ArrayList<>();
        private final Random random;

        RandomWave(long seed) {
            random = new Random(seed);
        }

        @Override
        public boolean taken(CodeLine branch, long visit) {
            return branch.branchTarget() < branch.address() ? visit + 1 < TRIPS : random.nextBoolean();
        }

        @Override
        public long stall(CodeLine line, long visit, long now) {
            return random.nextInt(3) == 0 ? 4 + random.nextInt(40) : 0;
        }

        @Override
        public long target(CodeLine jump, long visit) {
            return FUNCTION;
        }

        @Override
        public void ran(CodeLine line, long time, long issue) {
            steps.add(new Step(line.address(), time, issue));
        }
    }

    @Property(tries = 30, seed = "3")
    void everyInstructionComesBack(
            @ForAll Family family,
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 3) int threads,
            @ForAll boolean omitsBarrierWaits) {
        Header header = Header.of(family, 1, 0);
        if (family == Family.GFX12 && omitsBarrierWaits) header = header.with(Field.NO_BARRIER_WAITS, 1);
        List<RandomWave> scripts = scripts(seed);
        Recording found =
                Recording.of(header, kernel(family), threads, run -> run.workgroup(100, 0, WAVES, scripts::get));

        assertThat(found.waves()).hasSize(WAVES);
        for (int i = 0; i < WAVES; i++) {
            TracedWave wave = found.waves().get(i);
            List<Step> steps = scripts.get(i).steps;
            assertThat(wave.instructions.stream().map(Instruction::address).toList())
                    .isEqualTo(steps.stream().map(Step::address).toList());
            for (int at = 0; at < steps.size() - 1; at++) {
                Instruction record = wave.instructions.get(at);
                // A wait on gfx9 counts its last tick as a stall too.
                long lag = family == Family.GFX9 && record.category() == Category.IMMED ? 4 : 0;
                if (header.get(Field.NO_BARRIER_WAITS) != 0 && record.address() == Recording.ENTRY + 4 * 10) continue;
                assertThat(new Step(record.address(), record.time(), record.issue() - lag))
                        .isEqualTo(steps.get(at));
            }
            assertThat(wave.end.complete()).isTrue();
            assertThat(wave.stateCycles).isEqualTo(wave.end.time() - wave.begin);
        }
        assertThat(found.report.get(Count.MISMATCHES)).isZero();
    }

    @Property(tries = 30, seed = "4")
    void afterALossNoAddressIsWrongAndMostAreFoundAgain(@ForAll Family family, @ForAll long seed) {
        List<RandomWave> scripts = scripts(seed);
        long from = 2000L + new Random(seed).nextInt(20_000);
        Recording found = Recording.of(Header.of(family, 1, 0), kernel(family), run -> {
            run.workgroup(100, 0, WAVES, scripts::get);
            run.lose(from, from + 1000);
        });

        assertThat(found.report.get(Count.PACKET_LOSSES)).isEqualTo(1);
        assertThat(found.report.get(Count.LOSSY_WAVES)).isEqualTo(WAVES);
        long unresolved = 0;
        for (int i = 0; i < WAVES; i++) {
            Map<Long, Long> truth = new HashMap<>();
            for (Step step : scripts.get(i).steps) truth.put(step.issue(), step.address());
            for (Instruction record : found.waves().get(i).instructions) {
                if (record.address() == Recording.UNRESOLVED) unresolved++;
                else if (record.category() != Category.IMMED && record.category() != Category.MESSAGE)
                    assertThat(truth).containsEntry(record.issue(), record.address());
            }
            // The loss is no stall of the instruction after it.
            assertThat(found.waves().get(i).instructions)
                    .filteredOn(record -> record.duration() >= 1000)
                    .isEmpty();
        }
        assertThat(found.report.get(Count.RECORDS_LOST)).isEqualTo(unresolved).isLessThan(200);
    }

    @ParameterizedTest
    @EnumSource
    void aWaveWhoseStartWasLostIsPlacedInTheLatestKernel(Family family) {
        List<RandomWave> scripts = scripts(5);
        Recording found = Recording.of(Header.of(family, 1, 0), kernel(family), run -> {
            run.lose(40, 600);
            run.workgroup(100, 0, 1, scripts::get);
        });
        TracedWave wave = found.waves().getFirst();
        assertThat(wave.end.lossy()).isTrue();
        assertThat(wave.instructions.getLast().address())
                .isEqualTo(scripts.getFirst().steps.getLast().address());
    }

    private static List<RandomWave> scripts(long seed) {
        return new Random(seed).longs(WAVES).mapToObj(RandomWave::new).toList();
    }

    private static String kernel(Family family) {
        String text = KERNEL.replace("BARRIER", family.atLeast(Family.GFX12) ? "s_barrier_wait -1" : "s_barrier");
        return family.atLeast(Family.GFX11) ? text.replace("s_load_dword", "s_load_b32") : text;
    }
}
