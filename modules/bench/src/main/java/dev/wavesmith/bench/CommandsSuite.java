package dev.wavesmith.bench;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.OutputFolder;
import dev.wavesmith.base.Table;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.check.Checker;
import dev.wavesmith.sqtt.token.TokenScan;
import dev.wavesmith.synth.SyntheticBundle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Every command and the library's entry points, on a small, a usual and a tenfold input, beside the peer on the last.
 * It shows what grows faster than its input; the other suites hold each part to its targets.
 */
final class CommandsSuite {
    private static final String KERNEL = "gfx942/triton_fused_moe";
    private static final Set<Integer> FINISHED = Set.of(0, 1, 3);
    private static final List<Column> COLUMNS = Stream.concat(
                    Stream.of(Column.text("command")),
                    Stream.of("small s", "usual s", "tenfold s", "usual MB", "tenfold MB", "peer s", "ratio")
                            .map(Column::number))
            .toList();

    private final Bench bench;
    private final Table table;
    private final Path output;
    private List<Path> inputs = List.of();

    private CommandsSuite(Bench bench, Table table) throws IOException {
        this.bench = bench;
        this.table = table;
        this.output = bench.scratch("commands").resolve("out");
    }

    static void run(Bench bench) throws IOException {
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            CommandsSuite suite = new CommandsSuite(bench, table);
            suite.captures();
            suite.bundles();
            suite.kernels();
            suite.modules();
        }
    }

    private void captures() throws IOException {
        String name = "gfx950_fp4_gemm";
        inputs = List.of(
                example("gemm"), LargeCaptures.grown(bench, name, 20, 4), LargeCaptures.grown(bench, name, 200, 4));
        command(
                "hotspots @",
                bench.option("--decoder")
                        .map(library -> capture ->
                                new AmdDecoder(Path.of(library)).decode(capture).seconds()));
        commands("info @", "dump waves @", "dump instructions @ --format csv", "explain @", "diff @ @");
        commands(
                "export @ --to html -o OUT",
                "export @ --to rocprofv3 -o OUT",
                "export @ --to perfetto -o OUT",
                "export @ --to parquet -o OUT",
                "query FROM\tcode @");
        library(
                "TokenScan.count",
                capture -> Capture.open(capture)
                        .traces()
                        .forEach(trace -> TokenScan.count(trace.raw().orElseThrow())));
        library("Hotspots.of", capture -> Hotspots.of(Capture.open(capture)));
        library(
                "Replay.of",
                capture -> Replay.of(
                        Capture.open(capture),
                        new KernelFilter(Glob.ALL),
                        Runtime.getRuntime().availableProcessors()));
        inputs = List.of(example("gemm"), LargeCaptures.generated(bench, 20), LargeCaptures.generated(bench, 200));
        commands("pgo @");
        inputs = List.of(
                example("markers"), MarkedCaptures.regions(bench, 300_000), MarkedCaptures.regions(bench, 3_000_000));
        commands("markers @");
    }

    private void bundles() throws IOException {
        SyntheticBundle.Shape shape = SyntheticBundle.Shape.GPU;
        inputs = List.of(
                example("iree/before.ireeprof"),
                LargeBundles.synthetic(bench, shape, 20),
                LargeBundles.synthetic(bench, shape, 200));
        for (String report : List.of("summary", "dispatch", "explain", "export --format=ireeperf-jsonl")) {
            command(
                    "iree " + report + " @",
                    bench.option("--iree-profile").map(program -> peer(program, report + " @")));
        }
        commands("iree-render @ -o OUT", "explain @ --top 10", "diff @ @ --top 10");
    }

    private void kernels() throws IOException {
        LargeKernels.Shape shape = LargeKernels.Shape.KERNELS;
        inputs = List.of(
                example("saxpy/saxpy.s"),
                LargeKernels.grown(bench, KERNEL, shape, 20_000),
                LargeKernels.grown(bench, KERNEL, shape, 200_000));
        for (String line : List.of("expand @", "check @", "opt -O2 @")) {
            command(line, Optional.of(file -> Bench.secondsOnce(CheckSuite.assembler(bench, KERNEL, file), FINISHED)));
        }
        commands("check @ --against @", "info @ --lds 0", "predict @");
        library("Assembly.read", file -> Assembly.read(file, ReadOptions.of(null)));
        library(
                "Assembly.read, Checker.check",
                file -> Assembly.read(file, ReadOptions.of(null)).kernels().forEach(Checker::check));
    }

    private void modules() throws IOException {
        GeneratedKernels generated = new GeneratedKernels(bench);
        inputs = List.of(example("markers/transpose.ll"), generated.optimizedModule(5), generated.optimizedModule(50));
        command("instrument @ --barriers", Optional.of(peer("opt-22", "-S @")));
        command("profile-summary @", Optional.of(peer("mlir-translate-22", "--import-llvm @")));
    }

    private void commands(String... lines) throws IOException {
        for (String line : lines) command(line, Optional.empty());
    }

    /** In a line, {@code @} is the input and {@code OUT} a new file or folder. */
    private void command(String line, Optional<ToDoubleFunction<Path>> peer) throws IOException {
        if (!bench.wants(line)) return;
        List<Bench.Usage> usages = new ArrayList<>();
        for (Path input : inputs) {
            usages.add(Bench.usage(bench.wavesmith(words(line, input).toArray()), FINISHED));
            OutputFolder.delete(output);
        }
        table.add(line.replace(" @", "").replace('\t', ' ').replace(" -o OUT", ""));
        for (Bench.Usage usage : usages) table.add(usage.seconds(), 2);
        table.add(usages.get(1).megabytes()).add(usages.get(2).megabytes());
        double theirs = peer.map(time -> time.applyAsDouble(inputs.getLast())).orElse(Double.NaN);
        table.add(theirs, 2).add(theirs / usages.getLast().seconds(), 1).endRow();
    }

    /** Times calls in this process, after one to warm up. */
    private void library(String name, Consumer<Path> call) {
        if (!bench.wants(name)) return;
        call.accept(inputs.getLast());
        table.add(name);
        for (Path input : inputs) {
            long start = System.nanoTime();
            call.accept(input);
            table.add((System.nanoTime() - start) / 1e9, 3);
        }
        table.addEmpty().addEmpty().addEmpty().addEmpty().endRow();
    }

    private ToDoubleFunction<Path> peer(String program, String line) {
        return input -> {
            ProcessBuilder command = Bench.command(program);
            command.command().addAll(words(line, input));
            return Bench.secondsOnce(command, FINISHED);
        };
    }

    private List<String> words(String line, Path input) {
        return Stream.of(line.split(" ", -1))
                .map(word -> word.equals("@") ? input.toString() : word.equals("OUT") ? output.toString() : word)
                .toList();
    }

    private Path example(String name) {
        return bench.project().resolve("examples").resolve(name);
    }
}
