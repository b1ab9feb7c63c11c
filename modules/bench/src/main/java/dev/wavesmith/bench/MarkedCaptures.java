package dev.wavesmith.bench;

import dev.wavesmith.analysis.regions.KernelRegions;
import dev.wavesmith.analysis.regions.Regions;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.markers.Marker;
import dev.wavesmith.markers.MarkerWord;
import dev.wavesmith.synth.Emitter;
import dev.wavesmith.synth.SyntheticCapture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Synthetic captures of the marker examples' kernels that hold nothing but words, at random times and of random values. */
final class MarkedCaptures {
    private static final int UNITS = 2;
    private static final int SIMDS = 4;
    private static final int WAVES = UNITS * SIMDS * 8;
    private static final int LONGEST_GAP = 64;
    /** Stands for any payload word in a wave's round. */
    private static final int PAYLOAD = -1;

    private MarkedCaptures() {}

    static Path regions(Bench bench, long records) throws IOException {
        return generated(bench, "markers", records);
    }

    static Path addresses(Bench bench, long records) throws IOException {
        return generated(bench, "addresses", records);
    }

    private static Path generated(Bench bench, String example, long records) throws IOException {
        Path folder = bench.scratch(example + "-" + records);
        if (Files.exists(folder.resolve("done"))) return folder;
        Path kernel = bench.project().resolve("examples/" + example + "/synthetic_gfx942_code_object_id_1.out");
        SyntheticCapture capture = new SyntheticCapture(folder, kernel);
        int[] round = round(capture.code().funcmap());
        long words = Math.ceilDiv(records, (long) WAVES * round.length) * round.length;
        capture.dispatch(
                1, "transpose", run -> run.emit(SyntheticCapture.FIRST_CYCLE, tokens -> write(tokens, round, words)));

        KernelRegions read = Regions.of(Capture.open(folder), new KernelFilter(Glob.ALL), 2)
                .marked()
                .getFirst();
        if (read.records() != WAVES * words || !read.irregularities().isEmpty()) {
            throw new InputException(folder + ": " + WAVES * words + " records were written, but " + read.records()
                    + " read, with " + read.irregularities());
        }
        Files.createFile(folder.resolve("done"));
        return folder;
    }

    /** Every marker once, with each region around all that follows it. */
    private static int[] round(Funcmap funcmap) {
        IntStream.Builder words = IntStream.builder();
        funcmap.markers().forEach((id, marker) -> {
            words.add(MarkerWord.of(id, marker.kind() == Marker.Kind.POINT ? MarkerWord.POINT : MarkerWord.ENTER));
            for (int i = 0; i < marker.payloadWords(); i++) words.add(PAYLOAD);
        });
        for (Marker marker : funcmap.markers().values()) {
            if (marker.kind() != Marker.Kind.POINT) words.add(MarkerWord.EXIT);
        }
        return words.build().toArray();
    }

    private static void write(Emitter tokens, int[] round, long wordsPerWave) {
        SplittableRandom random = new SplittableRandom(1);
        long time = SyntheticCapture.FIRST_CYCLE;
        for (int wave = 0; wave < WAVES; wave++) tokens.start(time, wave % UNITS, place(wave), Long.SIZE);
        for (long word = 0; word < wordsPerWave; word++) {
            int planned = round[(int) (word % round.length)];
            for (int wave = 0; wave < WAVES; wave++) {
                time += 4L * random.nextInt(LONGEST_GAP / 4 / (1 + wave % 8));
                tokens.shaderData(
                        time, wave % UNITS, place(wave), planned == PAYLOAD ? random.nextInt() : planned, false);
            }
        }
        for (int wave = 0; wave < WAVES; wave++) tokens.end(time, wave % UNITS, place(wave));
    }

    private static Emitter.Place place(int wave) {
        return new Emitter.Place(wave / UNITS % SIMDS, wave / UNITS / SIMDS);
    }
}
