package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replays what fuzzing has found, and a few seeded changes to it. */
@Timeout(300)
class FuzzTest {
    private static final int CHANGES = 60;

    @ParameterizedTest
    @EnumSource
    void noInputEndsInAnInternalError(FuzzTarget target, @TempDir Path folder) throws IOException {
        target.prepare(folder);
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).isNotEmpty();
        for (byte[] seed : seeds) target.run(seed, folder);
        Random random = new Random(1);
        for (int round = 0; round < CHANGES; round++) {
            byte[] input = seeds.get(round % seeds.size()).clone();
            for (int i = random.nextInt(4); i >= 0; i--)
                input[random.nextInt(input.length)] = input[random.nextInt(input.length)];
            target.run(input, folder);
        }
    }
}
