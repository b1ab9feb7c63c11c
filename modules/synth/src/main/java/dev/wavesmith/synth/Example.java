package dev.wavesmith.synth;

import dev.wavesmith.sqtt.token.Family;
import java.nio.file.Path;

/** Writes an example's capture. Its arguments are the folder, the code object and the kernel's name. */
public final class Example {
    private static final int K_STEPS = 32;
    private static final int WAVES = 4;
    private static final int RESIDENT_WORKGROUPS = 2;
    private static final int ROUNDS = 2;
    private static final int LAUNCH_GAP = 400;

    private Example() {}

    public static void main(String[] arguments) {
        new SyntheticCapture(Path.of(arguments[0]), Path.of(arguments[1])).dispatch(1, arguments[2], run -> {
            for (int slot = 0; slot < RESIDENT_WORKGROUPS; slot++) launch(run, LAUNCH_GAP * (slot + 1L), slot, 0);
        });
    }

    private static void launch(Run run, long time, int slot, int round) {
        if (round == ROUNDS) return;
        long seed = ((long) round * RESIDENT_WORKGROUPS + slot) * WAVES;
        run.workgroup(
                        time,
                        run.family() == Family.GFX9 ? slot : slot * WAVES,
                        WAVES,
                        wave -> new PlausibleScript(Script.looping(K_STEPS), seed + wave))
                .then(end -> launch(run, end + LAUNCH_GAP, slot, round + 1));
    }
}
