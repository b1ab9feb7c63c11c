package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.base.Table;
import dev.wavesmith.synth.SyntheticBundle.Shape;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The whole {@code iree} and {@code iree-render} processes beside IREE's own tools. */
final class IreeSuite {
    private static final String EXPORT = "export --format=ireeperf-jsonl";
    private static final List<String> COMMANDS = List.of(
            "summary",
            "statistics",
            "explain",
            "executable",
            "dispatch",
            "command",
            "counter",
            "memory",
            "queue",
            "cat",
            "dispatch --format=jsonl --dispatch_events",
            "counter --format=jsonl --counter_samples",
            "memory --format=jsonl",
            EXPORT);

    private final Bench bench;
    private final String peer;
    private final long megabytes;

    private IreeSuite(Bench bench) {
        this.bench = bench;
        this.peer = bench.option("--peer").orElseThrow(() -> new InputException("give --peer PATH/TO/iree-profile"));
        this.megabytes = bench.option("--megabytes", 1000);
    }

    static void run(Bench bench) throws IOException {
        IreeSuite suite = new IreeSuite(bench);
        suite.reports();
        Optional<String> decoder = bench.option("--decoder");
        if (decoder.isPresent()) suite.att(new AmdDecoder(Path.of(decoder.get())));
        Optional<String> renderer = bench.option("--renderer");
        if (renderer.isPresent() && bench.wants("render")) suite.render(renderer.get());
    }

    private void reports() throws IOException {
        double emptyJava = Bench.median(DoubleStream.generate(() -> Bench.secondsOnce(Bench.emptyJava(), Set.of(0)))
                .limit(11)
                .toArray());
        bench.out().line(String.format(Locale.ROOT, "An empty Java program takes %.3f s.%n", emptyJava));
        List<Column> columns = List.of(
                Column.text("case"),
                Column.number("peer s"),
                Column.number("s"),
                Column.number("ratio"),
                Column.number("target s"),
                Column.text("met"));
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            for (String command : COMMANDS) {
                if (bench.wants("tiny " + command))
                    row(table, "tiny", command, input("gpu-counters-metrics"), emptyJava);
            }
            for (Shape shape : Shape.values()) {
                String name = shape.name().toLowerCase(Locale.ROOT);
                for (String command : COMMANDS) {
                    if (!bench.wants(name + " " + command)) continue;
                    row(table, name, command, LargeBundles.synthetic(bench, shape, megabytes), emptyJava);
                }
            }
        }
    }

    private void row(Table table, String name, String command, Path bundle, double emptyJava) {
        // Otherwise the peer, which runs first, might pay for reading the disk.
        try (Arena arena = Arena.ofConfined()) {
            MappedFile.map(bundle, arena).load();
        }
        double[] seconds = bench.seconds(
                3, with(Bench.command(peer), command, bundle), with(bench.wavesmith("iree"), command, bundle));
        double target =
                seconds[0] > 1 ? seconds[0] / 3 : seconds[0] > 0.5 ? seconds[0] / 2 : seconds[0] + 4 * emptyJava;
        table.add(name + " " + command).add(seconds[0], 3).add(seconds[1], 3).add(seconds[0] / seconds[1], 1);
        table.add(target, 3).add(seconds[1] <= target ? "yes" : "no").endRow();
    }

    /** The peer's {@code att} takes at least as long as the decoder that it calls, which alone needs no ROCm. */
    private void att(AmdDecoder decoder) throws IOException {
        List<Column> columns = List.of(
                Column.text("traces"),
                Column.number("MB"),
                Column.number("decoder s"),
                Column.number("att s"),
                Column.number("ratio"));
        bench.out().append('\n');
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            for (String name : List.of("att-long", "att-gfx942", "att-gfx1201-no-markers")) {
                if (!bench.wants(name)) continue;
                Path source = name.equals("att-long") ? LargeBundles.withLongTrace(bench) : input(name);
                Path bundle = LargeBundles.withMoreTraces(bench, source, megabytes * 3 / 10);
                double theirs = decoder.decode(bundle).seconds();
                double ours = bench.seconds(3, bench.wavesmith("iree", "att", bundle))[0];
                table.add(name).add(Files.size(bundle) / LargeCaptures.MEGABYTE);
                table.add(theirs, 2).add(ours, 2).add(theirs / ours, 1).endRow();
            }
        }
    }

    private void render(String renderer) throws IOException {
        Path folder = bench.scratch("render");
        Path bundle = LargeBundles.unpacked(bench, input("real-mid-size"));
        Path export = folder.resolve("export.jsonl");
        Bench.secondsOnce(with(Bench.command(peer), EXPORT + " --output=" + export, bundle), Set.of(0));
        List<String> names = List.of("peer", "export", "bundle");
        List<ProcessBuilder> commands = List.of(
                Bench.command(renderer, export),
                bench.wavesmith("iree-render", export),
                bench.wavesmith("iree-render", bundle));
        for (int i = 0; i < names.size(); i++) {
            Path stem = folder.resolve(names.get(i));
            Bench.watchMemory(commands.get(i), Path.of(stem + ".kB"));
            commands.get(i).command().addAll(List.of("-o", stem + ".pftrace"));
        }
        double[] seconds = bench.seconds(3, commands.toArray(ProcessBuilder[]::new));
        List<Column> columns = List.of(
                Column.text("renderer and input"),
                Column.number("s"),
                Column.number("ratio"),
                Column.number("peak MB"));
        bench.out().append('\n');
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            for (int i = 0; i < names.size(); i++) {
                Path trace = folder.resolve(names.get(i) + ".pftrace");
                if (Files.mismatch(trace, folder.resolve("peer.pftrace")) >= 0) {
                    throw new InputException(trace + " differs from the peer's trace");
                }

                table.add(names.get(i)).add(seconds[i], 2).add(seconds[0] / seconds[i], 1);
                table.add(Bench.peakMegabytes(folder.resolve(names.get(i) + ".kB")))
                        .endRow();
            }
        }
    }

    private Path input(String name) {
        return bench.corpus().resolve("ireeprof").resolve(name).resolve("input.ireeprof");
    }

    private static ProcessBuilder with(ProcessBuilder tool, String command, Path bundle) {
        Stream.of(command.split(" ", -1)).forEach(tool.command()::add);
        tool.command().add(bundle.toString());
        return tool;
    }
}
