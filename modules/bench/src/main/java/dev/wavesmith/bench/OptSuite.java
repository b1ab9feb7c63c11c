package dev.wavesmith.bench;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.bench.LargeKernels.Shape;
import dev.wavesmith.isa.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The whole {@code opt -O2} process, its checks included, beside llvm-mc reading and printing the same text. */
final class OptSuite {
    private static final int BLOCK = 50_000;
    private static final List<String> BLOCKS = List.of("gfx942/triton_fused_moe", "gfx1250/triton_attention");

    private static final List<Column> COLUMNS = List.of(
            Column.text("input"),
            Column.number("instructions"),
            Column.number("llvm-mc s"),
            Column.number("opt s"),
            Column.number("ratio"));

    private OptSuite() {}

    static void run(Bench bench) throws IOException {
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            if (bench.wants("files")) manyFiles(bench, table);
            for (String name : BLOCKS) {
                for (int size : List.of(BLOCK, 4 * BLOCK)) {
                    if (!bench.wants(name + " block")) continue;
                    Path file = LargeKernels.grown(bench, name, Shape.BLOCK, size);
                    double[] seconds = bench.seconds(
                            3, CheckSuite.assembler(bench, name, file), bench.wavesmith("opt", "-O2", file));
                    addRow(table, name + " block", size, seconds[0], seconds[1]);
                }
            }
        }
    }

    /** Copies of every kernel of the corpus. llvm-mc takes one file at a time, so xargs runs one on each core. */
    private static void manyFiles(Bench bench, Table table) throws IOException {
        List<Path> kernels;
        try (Stream<Path> files = Files.walk(bench.corpus().resolve("asm"))) {
            kernels = files.filter(file -> file.toString().endsWith(".s"))
                    .sorted()
                    .toList();
        }
        long inOneCopy = kernels.stream().mapToLong(OptSuite::instructions).sum();
        long copies = Math.ceilDiv(bench.option("--instructions", 1_000_000), inOneCopy);
        Path folder = bench.scratch("opt-" + copies);
        List<String> commands = new ArrayList<>();
        for (int copy = 0; copy < copies; copy++) {
            for (Path kernel : kernels) {
                Path file = folder.resolve(copy + "-" + target(kernel) + "-" + kernel.getFileName());
                Files.copy(kernel, file, StandardCopyOption.REPLACE_EXISTING);
                List<String> words =
                        CheckSuite.assembler(bench, target(kernel) + "/", file).command();
                commands.add("'" + String.join("' '", words) + "'");
            }
        }
        double[] seconds = bench.seconds(
                3,
                Set.of(0),
                Bench.command("xargs", "-L1", "-P" + Runtime.getRuntime().availableProcessors(), "env")
                        .redirectInput(Files.write(bench.scratch("opt").resolve("peer.txt"), commands)
                                .toFile()),
                bench.wavesmith("opt", "-O2", folder, "-o", bench.scratch("opt/out")));
        addRow(table, commands.size() + " files", copies * inOneCopy, seconds[0], seconds[1]);
    }

    private static String target(Path kernel) {
        return kernel.getName(kernel.getNameCount() - 2).toString();
    }

    private static long instructions(Path file) {
        return Assembly.read(file, ReadOptions.of(Target.named(target(file)))).kernels().stream()
                .mapToLong(kernel -> kernel.flow().code().length)
                .sum();
    }

    private static void addRow(Table table, String input, long instructions, double theirs, double ours) {
        table.add(input)
                .add(instructions)
                .add(theirs, 2)
                .add(ours, 2)
                .add(theirs / ours, 1)
                .endRow();
    }
}
