package dev.wavesmith.synth;

import static dev.wavesmith.sqtt.Category.CONTEXT;
import static dev.wavesmith.sqtt.Category.IMMED;
import static dev.wavesmith.sqtt.Category.SALU;
import static dev.wavesmith.sqtt.Category.VALU;
import static dev.wavesmith.sqtt.Category.VMEM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.Misc;
import dev.wavesmith.sqtt.wave.ContextSwitch;
import dev.wavesmith.sqtt.wave.Gfx9Ops;
import dev.wavesmith.sqtt.wave.RdnaOps;
import dev.wavesmith.synth.Recording.Instruction;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What no real capture at hand holds: shaderdata, traps, context switches, and MI400's replays and scales. */
class RareTokensTest {
    private static final Emitter.Place WAVE = new Emitter.Place(0, 3);
    private static final int CU = 1;
    private static final int BUFFER_LOAD = 47;
    private static final String KERNEL = """
            s_mov_b32 s0, 0
            buffer_load_dword v0, off, s[0:3], 0
            s_nop 0
            v_mov_b32 v0, 0
            s_endpgm
            """;

    @ParameterizedTest
    @EnumSource
    void shaderDataComesFromAnyUnit(Family family) {
        Recording found = record(family, tokens -> {
            tokens.shaderData(200, 5, new Emitter.Place(2, 7), 0xDEADBEEF, false);
            if (family != Family.GFX9) tokens.shaderData(204, 5, new Emitter.Place(2, 7), 0xA5, true);
        });
        List<String> all = List.of("200 cu5 simd2 slot7 deadbeef flags0", "204 cu5 simd2 slot7 a5 flags1");
        assertThat(found.shaderData).isEqualTo(all.subList(0, family == Family.GFX9 ? 1 : 2));
    }

    @ParameterizedTest
    @EnumSource
    void aSavedWaveGoesOnWhereTheTraceSays(Family family) {
        boolean gfx9 = family == Family.GFX9;
        Recording found = record(family, tokens -> {
            tokens.issue(120, WAVE, SALU);
            tokens.encoder().misc(200, Misc.SAVE_CONTEXT);
            tokens.start(220, CU, WAVE, ContextSwitch.SAVE_COUNT);
            tokens.issue(240, WAVE, VALU);
            if (gfx9) tokens.end(260, WAVE);
            tokens.start(5000, CU, WAVE, ContextSwitch.RESTORE_COUNT);
            tokens.issue(5020, WAVE, VALU);
            leaveHandler(tokens, 5100, 1);
            tokens.issue(5200, WAVE, VMEM);
            tokens.issue(5300, WAVE, IMMED);
            tokens.issue(5400, WAVE, VALU);
        });
        assertThat(found.waves()).hasSize(1);
        assertThat(path(found)).startsWith("SALU 0", "CONTEXT", "VMEM 1", "IMMED 2", "VALU 3");
        assertThat(found.waves().getFirst().end.contexts()).isPositive();
        assertThat(records(found).get(1).duration()).isBetween(4880, 4890);
        assertThat(found.events).contains("200 save_context");
        assertThat(found.report.get(Count.RECORDS_LOST)).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aTrapHandlersInstructionsAreNotTheKernels(Family family) {
        Recording found = record(family, tokens -> {
            tokens.issue(120, WAVE, SALU);
            tokens.inst(140, WAVE, family == Family.GFX9 ? Gfx9Ops.TRAP : RdnaOps.TRAP);
            tokens.issue(160, WAVE, VMEM);
            leaveHandler(tokens, 300, 3);
            tokens.issue(400, WAVE, VALU);
        });
        assertThat(path(found)).startsWith("SALU 0", "CONTEXT", "VALU 3");
    }

    @Test
    void aReplayOnMi400BecomesTheStallOfItsMemoryInstruction() {
        Recording found = record(Family.MI400, tokens -> {
            tokens.issue(150, WAVE, SALU);
            tokens.inst(200, WAVE, BUFFER_LOAD);
            tokens.issue(300, WAVE, IMMED);
            tokens.issue(400, WAVE, IMMED);
            tokens.inst(500, WAVE, RdnaOps.REPLAY);
            tokens.inst(700, WAVE, BUFFER_LOAD);
            tokens.issue(710, WAVE, IMMED);
            tokens.issue(720, WAVE, VALU);
        });
        assertThat(path(found)).startsWith("SALU 0", "VMEM 1", "IMMED 2", "VALU 3");
        assertThat(records(found).get(1).issue()).isEqualTo(700);
        assertThat(records(found).get(1).stall()).isGreaterThanOrEqualTo(500);
    }

    @Test
    void manyReplaysOnMi400LeaveOneRecordEach() {
        Recording found = record(Family.MI400, tokens -> {
            tokens.issue(110, WAVE, SALU);
            for (int i = 0; i < 19; i++) {
                long time = 120 + 20L * i;
                if (i % 2 != 0) tokens.stalled(time, WAVE);
                tokens.inst(time, WAVE, BUFFER_LOAD);
                if (i % 3 != 0) tokens.stalled(time, WAVE);
                if (i % 4 != 0) tokens.issue(time + 5, WAVE, IMMED);
                tokens.inst(time + 19, WAVE, RdnaOps.REPLAY);
                tokens.inst(time + 19, WAVE, BUFFER_LOAD);
            }
        });
        assertThat(records(found))
                .filteredOn(record -> record.category() == VMEM)
                .hasSize(19);
        assertThat(records(found)).noneMatch(record -> record.category() == IMMED);
    }

    @Test
    void loadingScalesOnMi400IsPartOfTheNextInstruction() {
        Recording found = record(Family.MI400, tokens -> {
            tokens.inst(199, WAVE, RdnaOps.LOAD_SCALE);
            tokens.inst(200, WAVE, 184);
        });
        Instruction matrix = records(found).getFirst();
        assertThat(List.of(matrix.category(), matrix.time(), matrix.duration())).containsExactly(VALU, 199L, 5);
    }

    @ParameterizedTest
    @CsvSource({
        "0,0,SALU,1",
        "11,0,VALU,4",
        "11,1,VALU,2",
        "184,0,VALU,4",
        "187,0,VALU,32",
        "222,0,VMEM,1",
        "225,0,VMEM,4"
    })
    void theClassesOfMi400(int op, int fastTranscendentals, Category category, int cycles) {
        RdnaOps ops = new RdnaOps(Header.of(Family.MI400, 0, 0).with(Field.FAST_TRANS, fastTranscendentals));
        assertThat(Category.of(ops.category(op))).isEqualTo(category);
        assertThat(ops.cycles(op)).isEqualTo(cycles);
    }

    @ParameterizedTest
    @CsvSource({"80,84,LDS", "85,89,FLAT", "90,102,NONE", "188,221,VMEM"})
    void theClassesOfTheOtherSimdOnMi400(int first, int last, Category category) {
        RdnaOps ops = new RdnaOps(Header.of(Family.MI400, 0, 0));
        for (int op = first; op <= last; op++) {
            assertThat(Category.of(ops.otherSimdCategory(op))).isEqualTo(category);
            assertThat(ops.category(op)).isZero();
        }
    }

    @Test
    void aReplayOnGfx9StretchesItsMemoryInstruction() {
        Recording found = record(Family.GFX9, tokens -> {
            tokens.issue(120, WAVE, SALU);
            tokens.inst(200, WAVE, 2);
            tokens.inst(600, WAVE, 21);
            tokens.issue(700, WAVE, IMMED);
        });
        assertThat(path(found)).startsWith("SALU 0", "VMEM 1", "IMMED 2");
        assertThat(records(found).get(1).duration()).isEqualTo(404);
    }

    private static void leaveHandler(Emitter tokens, long time, int line) {
        tokens.inst(time, WAVE, tokens.header().family() == Family.GFX9 ? Gfx9Ops.SET_PC : RdnaOps.RETURN_FROM_TRAP);
        tokens.newPc(time, WAVE, Recording.LOAD_ADDRESS + Recording.ENTRY + 4L * line);
    }

    /** One wave's life, around its tokens. */
    private static Recording record(Family family, Consumer<Emitter> life) {
        return Recording.of(
                Header.of(family, CU, 0),
                KERNEL,
                run -> run.emit(0, tokens -> {
                    tokens.start(100, WAVE);
                    life.accept(tokens);
                    tokens.end(10_000, WAVE);
                }));
    }

    private static List<Instruction> records(Recording found) {
        return found.waves().getFirst().instructions;
    }

    /** Each record's category and line of the kernel. */
    private static List<String> path(Recording found) {
        return records(found).stream()
                .map(record -> record.category().name()
                        + (record.category() == CONTEXT ? "" : " " + (record.address() - Recording.ENTRY) / 4))
                .toList();
    }
}
