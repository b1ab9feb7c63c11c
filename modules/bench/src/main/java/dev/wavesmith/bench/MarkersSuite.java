package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Planting markers and profiles, and reading them back, each beside the command that is its yardstick. */
final class MarkersSuite {
    private static final List<Column> COLUMNS = List.of(
            Column.text("case"),
            Column.number("MB"),
            Column.text("yardstick"),
            Column.number("its s"),
            Column.number("ours s"),
            Column.number("ours / its"));

    private final Bench bench;
    private final Table table;
    private final GeneratedKernels kernels;

    private MarkersSuite(Bench bench, Table table) throws IOException {
        this.bench = bench;
        this.table = table;
        this.kernels = new GeneratedKernels(bench);
    }

    static void run(Bench bench) throws IOException {
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            MarkersSuite suite = new MarkersSuite(bench, table);
            suite.modules();
            suite.compiles();
            suite.captures();
        }
    }

    private void modules() throws IOException {
        long megabytes = bench.option("--megabytes", 50);
        for (String kind : List.of("optimized", "debug")) {
            if (!bench.wants("instrument " + kind) && !bench.wants("profile-summary " + kind)) continue;
            Path module = kind.equals("debug") ? kernels.debugModule(megabytes) : kernels.optimizedModule(megabytes);
            instrument("instrument " + kind, module);
            summary("profile-summary " + kind, module);
        }
    }

    private void instrument(String name, Path module) throws IOException {
        if (!bench.wants(name)) return;
        List<String> options = List.of("--barriers", "--functions=20", "--memory=4:2", "--addresses=memory,lds");
        ProcessBuilder[] commands = new ProcessBuilder[1 + options.size()];
        commands[0] = Bench.command(bench.option("--opt").orElse("opt-22"), "-S", module);
        for (int i = 0; i < options.size(); i++)
            commands[1 + i] = bench.wavesmith("instrument", module, options.get(i));
        double[] seconds = bench.seconds(3, commands);
        for (int i = 0; i < options.size(); i++)
            row(name + " " + options.get(i), Files.size(module), "opt -S", seconds[0], seconds[1 + i]);
    }

    private void summary(String name, Path plain) throws IOException {
        if (!bench.wants(name)) return;
        Path profile = Files.writeString(plain.resolveSibling("kernel.prof"), "kernel0:900:100\n 1: 100\n 2: 800\n");
        Path module = plain.resolveSibling("profiled.ll");
        bench.seconds(1, bench.wavesmith("profile-summary", profile, "--into", plain, "-o", module));
        ProcessBuilder peer =
                Bench.command(bench.option("--mlir-translate").orElse("mlir-translate-22"), "--import-llvm", module);
        double[] seconds = bench.seconds(3, peer, bench.wavesmith("profile-summary", module));
        row(name, Files.size(module), "mlir-translate", seconds[0], seconds[1]);
    }

    private void compiles() throws IOException {
        Path source = kernels.source(bench.option("--kernels", 100));
        String object = source.resolveSibling("kernels.o").toString();
        compile("cc unmarked", List.of(), kernels.compile(source, "-O3", "-DWAVESMITH_MARKERS=0", "-c", "-o", object));
        compile("cc regions", List.of(), kernels.compile(source, "-O3", "-c", "-o", object));
        compile("cc regions -g", List.of(), kernels.compile(source, "-O3", "-g", "-c", "-o", object));
        compile(
                "cc functions",
                List.of("--functions=20", "--barriers"),
                kernels.compile(source, "-O3", "-c", "-o", object));
    }

    private void compile(String name, List<String> options, List<String> compiler) {
        if (!bench.wants(name)) return;
        ProcessBuilder wrapped = bench.wavesmith("cc");
        wrapped.command().addAll(options);
        wrapped.command().addAll(compiler);
        double[] seconds = bench.seconds(3, new ProcessBuilder(compiler), wrapped);
        row(name, 0, "clang", seconds[0], seconds[1]);
    }

    private void captures() throws IOException {
        long records = bench.option("--records", 35_000_000);
        if (bench.wants("markers regions"))
            besideHotspots("markers regions", "markers", MarkedCaptures.regions(bench, records));
        if (bench.wants("markers addresses"))
            besideHotspots("markers addresses", "markers", MarkedCaptures.addresses(bench, records));
        if (bench.wants("pgo large"))
            besideHotspots("pgo large", "pgo", LargeCaptures.generated(bench, bench.option("--trace-megabytes", 200)));
        if (bench.wants("pgo small"))
            besideHotspots("pgo small", "pgo", bench.project().resolve("examples/gemm"));
    }

    private void besideHotspots(String name, String command, Path capture) {
        ProcessBuilder[] commands = {bench.wavesmith("hotspots", capture), bench.wavesmith(command, capture)};
        for (ProcessBuilder each : commands) each.environment().put("WAVESMITH_JAVA_OPTS", "-Xmx256m");
        double[] seconds = bench.seconds(5, commands);
        row(name, LargeCaptures.bytes(capture), "hotspots", seconds[0], seconds[1]);
    }

    private void row(String name, long bytes, String yardstick, double its, double ours) {
        table.add(name)
                .add(bytes / LargeCaptures.MEGABYTE)
                .add(yardstick)
                .add(its, 2)
                .add(ours, 2)
                .add(ours / its, 2)
                .endRow();
    }
}
