package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random gfx942 code whose branches compare one SGPR with constants, beside runs of it on every value that matters. */
class CorrelationTest {
    private static final int[] CONSTANTS = {0, 1, 2, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};
    /** The constants, and a value from each gap between them. */
    private static final int[] VALUES = {0, 1, 2, 3, -2, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};

    private static final List<String> RELATIONS = List.of("eq", "lg", "lt", "le", "gt", "ge");

    private enum Op {
        LOAD,
        WAIT,
        USE,
        SET,
        /** Gives the SGPR any value. */
        CLOBBER,
        BRANCH,
        /** As BRANCH, with the SGPR overwritten between the comparison and the branch. */
        STALE_BRANCH
    }

    private record Line(Op op, int constant, String relation, boolean isSigned, boolean onTrue, int target) {
        boolean isTaken(int value) {
            int order = isSigned ? Integer.compare(value, constant) : Integer.compareUnsigned(value, constant);
            return onTrue
                    == switch (relation) {
                        case "eq" -> order == 0;
                        case "lg" -> order != 0;
                        case "lt" -> order < 0;
                        case "le" -> order <= 0;
                        case "gt" -> order > 0;
                        default -> order >= 0;
                    };
        }

        /** The check does not look for a comparison that holds for all values or none. */
        boolean goesOneWay() {
            return op == Op.BRANCH && IntStream.of(VALUES).allMatch(value -> isTaken(value) == isTaken(0));
        }

        String text() {
            String clobber = "s_mov_b64 s[4:5], s[6:7]\n";
            return switch (op) {
                case LOAD -> "global_load_dword v1, v0, s[0:1]\n";
                case WAIT -> "s_waitcnt vmcnt(0)\n";
                case USE -> "v_mov_b32 v2, v1\n";
                case SET -> "s_mov_b32 s5, " + constant + "\n";
                case CLOBBER -> clobber;
                case BRANCH, STALE_BRANCH ->
                    "s_cmp_%s_%s32 s5, %d\n%ss_cbranch_scc%d line%d\n"
                            .formatted(
                                    relation,
                                    isSigned ? "i" : "u",
                                    constant,
                                    op == Op.BRANCH ? "" : clobber,
                                    onTrue ? 1 : 0,
                                    target);
            };
        }
    }

    private record Wave(int next, int value, boolean isLoading) {}

    @Property(tries = 4000, seed = "4")
    void aFaultThatSomeValueLeadsToIsFoundAndMended(@ForAll long seed) {
        Random random = new Random(seed);
        List<Line> lines = program(random, 4 + random.nextInt(14), List.of(Op.values()));
        Kernel kernel = kernel(lines);
        List<Finding> faults = Checker.faults(kernel);
        if (canFail(lines)) assertThat(faults).as(text(lines)).isNotEmpty();
        Kernel mended = Mends.apply(kernel, faults);
        assertThat(Checker.faults(mended)).as(text(lines)).isEmpty();
        assertThat(Checker.faults(Mends.apply(mended, Checker.check(mended))))
                .as(text(lines))
                .isEmpty();
    }

    @Property(tries = 4000, seed = "4")
    void inShortCodeNoOtherFaultIsReported(@ForAll long seed) {
        List<Line> lines =
                program(new Random(seed), 7, List.of(Op.LOAD, Op.WAIT, Op.USE, Op.SET, Op.CLOBBER, Op.BRANCH));
        Assume.that(lines.stream().noneMatch(Line::goesOneWay));
        assertThat(Checker.faults(kernel(lines)).isEmpty()).as(text(lines)).isEqualTo(!canFail(lines));
    }

    private static List<Line> program(Random random, int length, List<Op> ops) {
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            lines.add(new Line(
                    random.nextInt(4) == 0 ? Op.BRANCH : ops.get(random.nextInt(ops.size())),
                    CONSTANTS[random.nextInt(CONSTANTS.length)],
                    RELATIONS.get(random.nextInt(RELATIONS.size())),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextInt(length + 1)));
        }
        return lines;
    }

    private static boolean canFail(List<Line> lines) {
        ArrayDeque<Wave> open = new ArrayDeque<>();
        for (int value : VALUES) open.add(new Wave(0, value, false));
        Set<Wave> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Wave wave = open.remove();
            if (wave.next() == lines.size() || !seen.add(wave)) continue;
            Line line = lines.get(wave.next());
            if (line.op() == Op.USE && wave.isLoading()) return true;
            boolean branches = line.op() == Op.BRANCH || line.op() == Op.STALE_BRANCH;
            int next = branches && line.isTaken(wave.value()) ? line.target() : wave.next() + 1;
            boolean isLoading = line.op() == Op.LOAD || (wave.isLoading() && line.op() != Op.WAIT);
            int[] values = line.op() == Op.CLOBBER || line.op() == Op.STALE_BRANCH
                    ? VALUES
                    : new int[] {line.op() == Op.SET ? line.constant() : wave.value()};
            for (int value : values) open.add(new Wave(next, value, isLoading));
        }
        return false;
    }

    private static Kernel kernel(List<Line> lines) {
        return Assembly.parse("random.s", text(lines), Target.GFX942).kernels().getFirst();
    }

    private static String text(List<Line> lines) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < lines.size(); at++)
            text.append("line" + at + ": " + lines.get(at).text());
        return text + "line" + lines.size() + ": s_endpgm\n";
    }
}
