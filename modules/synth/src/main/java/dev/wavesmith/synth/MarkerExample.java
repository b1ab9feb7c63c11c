package dev.wavesmith.synth;

import dev.wavesmith.sqtt.code.CodeLine;
import java.nio.file.Path;
import java.util.PrimitiveIterator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Writes the captures in examples/markers and examples/addresses. Its arguments are the folder of the examples, and
 * the kernel as built for each of the two.
 */
public final class MarkerExample {
    private static final int TILE = 16;
    private static final int WIDTH = 1024;
    private static final int WAVES = 4;
    private static final int LANES = 64;
    private static final int RESIDENT_WORKGROUPS = 4;
    private static final int LAUNCH_GAP = 150;
    private static final int HIGH_WORD = 0x7f40;

    private final Run run;
    private final int workgroups;
    private int launched;

    private MarkerExample(Run run, int workgroups) {
        this.run = run;
        this.workgroups = workgroups;
    }

    public static void main(String[] arguments) {
        write(Path.of(arguments[0], "markers"), Path.of(arguments[1]), WIDTH / TILE);
        write(Path.of(arguments[0], "addresses"), Path.of(arguments[2]), 1);
    }

    private static void write(Path folder, Path codeObject, int workgroups) {
        new SyntheticCapture(folder, codeObject).dispatch(1, "transpose", run -> {
            MarkerExample example = new MarkerExample(run, workgroups);
            for (int slot = 0; slot < RESIDENT_WORKGROUPS; slot++) example.launch(LAUNCH_GAP * (slot + 1L), slot);
        });
    }

    private void launch(long time, int slot) {
        if (launched == workgroups) return;
        int group = launched++;
        run.workgroup(
                        time,
                        slot,
                        WAVES,
                        wave -> new PlausibleScript(script(group * TILE, wave), (long) group * WAVES + wave))
                .then(end -> launch(end + LAUNCH_GAP, slot));
    }

    /** The kernel's only loops are those of address traces, and a build without these asks only for the first word. */
    private static Script script(int left, int wave) {
        IntStream.Builder payloads = IntStream.builder().add(WIDTH);
        addAccess(payloads, wave, true, (x, y) -> y * WIDTH + left + x);
        addAccess(payloads, wave, false, (x, y) -> y * TILE + x);
        addAccess(payloads, wave, false, (x, y) -> x * TILE + y);
        addAccess(payloads, wave, true, (x, y) -> (left + y) * TILE + x);
        PrimitiveIterator.OfInt words = payloads.build().iterator();
        Script loops = Script.looping(LANES);
        return new Script() {
            @Override
            public boolean taken(CodeLine branch, long visit) {
                return loops.taken(branch, visit);
            }

            @Override
            public int data(CodeLine line, long visit) {
                return words.nextInt();
            }
        };
    }

    private static void addAccess(IntStream.Builder words, int wave, boolean global, IntBinaryOperator element) {
        words.add(-1).add(-1);
        for (int thread = wave * LANES; thread < (wave + 1) * LANES; thread++) {
            words.add(Float.BYTES * element.applyAsInt(thread % TILE, thread / TILE));
            if (global) words.add(HIGH_WORD);
        }
    }
}
