package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random gfx942 code with tangled branches, beside a search of every state that a wave can reach in it. */
class AllPathsTest {
    private static final int REGISTERS = 4;
    private static final int LONGEST_WAIT = 3;
    /** After a 4-pass MFMA, before its result is read. */
    private static final int WAIT_STATES = 7;

    private enum Op {
        LOAD("global_load_dword v%d, v9, s[0:1]", REGISTERS),
        STORE("global_store_dword v9, v9, s[0:1] offset:%d", 1),
        WAIT("s_waitcnt vmcnt(%d)", LONGEST_WAIT),
        USE("v_mov_b32 v8, v%d", REGISTERS),
        MFMA("v_mfma_f32_16x16x16_f16 a[%d:3], v[10:11], v[12:13], 0", 1),
        READ("v_accvgpr_read_b32 v14, a%d", REGISTERS),
        NOP("s_nop %d", 8),
        BRANCH("s_cbranch_scc1 line%d", 0);

        final String text;
        final int values;

        Op(String text, int values) {
            this.text = text;
            this.values = values;
        }
    }

    private record Line(Op op, int value) {}

    /**
     * One instruction is followed at a time: a load into {@code register}, or an MFMA if that is -1.
     *
     * @param age the memory instructions or the wait states since
     */
    private record Wave(int next, int register, int age) {}

    @Property(tries = 1500, seed = "4")
    void thereIsAnErrorExactlyIfSomePathBreaksARule(@ForAll long seed) {
        List<Line> lines = program(new Random(seed));
        assertThat(Checker.faults(kernel(lines)).isEmpty()).as(text(lines)).isEqualTo(!canFail(lines));
    }

    @Property(tries = 1000, seed = "4")
    void theMendsAndThenTheRemarksLeaveNoPathThatBreaksARule(@ForAll long seed) {
        Kernel kernel = kernel(program(new Random(seed)));
        Kernel mended = Mends.apply(kernel, Checker.faults(kernel));
        assertThat(Checker.faults(mended)).as(kernel.statements().toString()).isEmpty();
        assertThat(Checker.faults(Mends.apply(mended, Checker.check(mended))))
                .as(mended.statements().toString())
                .isEmpty();
    }

    private static List<Line> program(Random random) {
        int length = 3 + random.nextInt(20);
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            Op op = Op.values()[random.nextInt(Op.values().length)];
            lines.add(new Line(op, random.nextInt(op == Op.BRANCH ? length : op.values)));
        }
        return lines;
    }

    private static boolean canFail(List<Line> lines) {
        ArrayDeque<Wave> open = new ArrayDeque<>();
        for (int at = 0; at < lines.size(); at++) {
            if (lines.get(at).op() == Op.LOAD)
                open.add(new Wave(at + 1, lines.get(at).value(), 0));
            if (lines.get(at).op() == Op.MFMA) open.add(new Wave(at + 1, -1, 0));
        }
        Set<Wave> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Wave wave = open.remove();
            if (wave.next() == lines.size() || !seen.add(wave)) continue;
            Line line = lines.get(wave.next());
            int age = wave.age();
            if (wave.register() < 0) {
                if (line.op() == Op.READ) return true;
                age += line.op() == Op.NOP ? line.value() + 1 : 1;
                if (age >= WAIT_STATES) continue;
            } else {
                if (line.op() == Op.USE && line.value() == wave.register()) return true;
                if (line.op() == Op.WAIT && line.value() <= age) continue;
                if (line.op() == Op.LOAD || line.op() == Op.STORE) age++;
                if (age == Counter.LOAD.capacity(Generation.GFX9)) continue;
            }
            open.add(new Wave(wave.next() + 1, wave.register(), age));
            if (line.op() == Op.BRANCH) open.add(new Wave(line.value(), wave.register(), age));
        }
        return false;
    }

    private static Kernel kernel(List<Line> lines) {
        return Assembly.parse("random.s", text(lines), Target.GFX942).kernels().getFirst();
    }

    private static String text(List<Line> lines) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < lines.size(); at++) {
            text.append("line" + at + ": "
                    + lines.get(at).op().text.formatted(lines.get(at).value()) + "\n");
        }
        return text + "s_endpgm\n";
    }
}
