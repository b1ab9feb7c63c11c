package dev.wavesmith.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Jazzer's entry points; see scripts/fuzz. */
public final class Fuzzer {
    private static FuzzTarget target;
    private static Path work;

    private Fuzzer() {}

    /** Its arguments are the target and a folder with the corpus in it. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        target = FuzzTarget.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        work = Files.createDirectories(Path.of(arguments[1], "work"));
        target.prepare(work);
        List<byte[]> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) Files.write(Path.of(arguments[1], "corpus", "seed-" + i), seeds.get(i));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        target.run(input, work);
    }
}
