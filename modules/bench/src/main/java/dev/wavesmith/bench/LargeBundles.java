package dev.wavesmith.bench;

import dev.wavesmith.base.OutputFile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.synth.SyntheticBundle;
import dev.wavesmith.synth.SyntheticBundle.Shape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.tukaani.xz.XZInputStream;

/** Makes large IREE profiles in the scratch folder, or finds them there from an earlier run. */
final class LargeBundles {
    private static final int LAYERS = 32;
    /** Where the header holds the file's length, or 0 if it is not known. */
    private static final int LENGTH_OFFSET = 16;

    private LargeBundles() {}

    static Path synthetic(Bench bench, Shape shape, long megabytes) throws IOException {
        Path file = file(bench, shape.name().toLowerCase(Locale.ROOT) + "-" + megabytes + "MB");
        if (!Files.exists(file)) new SyntheticBundle(shape, LAYERS, 1).write(file, megabytes * LargeCaptures.MEGABYTE);
        return file;
    }

    /** A bundle with one synthetic trace of 10 MB. */
    static Path withLongTrace(Bench bench) throws IOException {
        Path folder = LargeCaptures.generated(bench, 10);
        Trace trace = Capture.open(folder).traces().getFirst();
        byte[] code = Files.readAllBytes(bench.project().resolve(LargeCaptures.KERNEL));
        return new SyntheticBundle(Shape.GPU, LAYERS, 1)
                .traced(code, trace.raw().orElseThrow().toArray(ValueLayout.JAVA_BYTE))
                .write(bench.scratch("att-long").resolve("input.ireeprof"), LargeCaptures.MEGABYTE);
    }

    /** A bundle with its traces repeated before its last frame. */
    static Path withMoreTraces(Bench bench, Path source, long megabytes) throws IOException {
        Path file = file(bench, source.getName(source.getNameCount() - 2) + "-" + megabytes + "MB");
        if (Files.exists(file)) return file;
        byte[] bytes = Files.readAllBytes(source);
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(LENGTH_OFFSET, 0);
        Bundle bundle = new Bundle(source.toString(), MemorySegment.ofArray(bytes));
        ByteArrayOutputStream traces = new ByteArrayOutputStream();
        int position = (int) bundle.headerLength();
        for (int frame = 0; frame < bundle.frameCount() - 1; frame++) {
            int length = (int) words.getLong(position);
            if (bundle.content(frame) == Content.EXECUTABLE_TRACES) traces.write(bytes, position, length);
            position += length;
        }
        int lastFrame = position;
        OutputFile.write(file, List.of(source), out -> {
            out.write(bytes, 0, lastFrame);
            for (long size = 0; size < megabytes * LargeCaptures.MEGABYTE; size += traces.size()) traces.writeTo(out);
            out.write(bytes, lastFrame, bytes.length - lastFrame);
        });
        return file;
    }

    /** A bundle that the corpus holds as {@code source} with {@code .xz} added. */
    static Path unpacked(Bench bench, Path source) throws IOException {
        Path file = file(bench, source.getName(source.getNameCount() - 2).toString());
        try (InputStream in = new XZInputStream(Files.newInputStream(Path.of(source + ".xz")))) {
            OutputFile.write(file, List.of(), in::transferTo);
        }
        return file;
    }

    private static Path file(Bench bench, String name) throws IOException {
        return bench.scratch("iree").resolve(name + ".ireeprof");
    }
}
