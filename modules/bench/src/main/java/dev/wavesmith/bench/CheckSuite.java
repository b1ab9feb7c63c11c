package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.bench.LargeKernels.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The whole {@code check} process, remarks included, beside llvm-mc reading and printing the same text. */
final class CheckSuite {
    private static final List<String> GROWN = List.of(
            "gfx942/triton_fused_moe", "gfx1100/triton_attention", "gfx1201/triton_matmul", "gfx1250/triton_attention");
    /** Where one copy of a kernel runs into the next there are real faults. */
    private static final Set<Integer> VERDICTS = Set.of(0, 1, 3);

    private static final List<Column> COLUMNS = List.of(
            Column.text("input"),
            Column.number("llvm-mc s"),
            Column.number("check s"),
            Column.number("ratio"),
            Column.number("a tenth s"),
            Column.number("growth"));

    private CheckSuite() {}

    static void run(Bench bench) throws IOException {
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            for (String name : GROWN) {
                for (Shape shape : Shape.values()) {
                    String input = name + " " + shape.name().toLowerCase(Locale.ROOT);
                    if (bench.wants(input)) row(bench, table.add(input), name, shape);
                }
            }
        }
    }

    private static void row(Bench bench, Table table, String name, Shape shape) throws IOException {
        long instructions = bench.option("--instructions", 1_000_000);
        Path whole = LargeKernels.grown(bench, name, shape, instructions);
        Path tenth = LargeKernels.grown(bench, name, shape, instructions / 10);
        double theirs = Bench.secondsOnce(assembler(bench, name, whole), Set.of(0));
        double[] ours = bench.seconds(3, VERDICTS, bench.wavesmith("check", whole), bench.wavesmith("check", tenth));
        table.add(theirs, 2).add(ours[0], 2).add(theirs / ours[0], 1);
        table.add(ours[1], 2).add(ours[0] / ours[1], 1).endRow();
    }

    static ProcessBuilder assembler(Bench bench, String name, Path file) {
        String target = name.substring(0, name.indexOf('/'));
        ProcessBuilder command = Bench.command(
                bench.option("--peer").orElse("llvm-mc-22"), "-triple=amdgcn-amd-amdhsa", "-mcpu=" + target, file);
        if (target.equals("gfx1201")) command.command().add("-mattr=+real-true16");
        return command;
    }
}
