package dev.wavesmith.bench;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times {@code predict} beside llvm-mca, on loops grown from the largest loop of a compiled kernel, and {@code -O3}. */
final class PredictSuite {
    /** None is for gfx1100, on whose loops llvm-mca takes most of a minute. */
    private static final List<String> GROWN =
            List.of("gfx942/triton_fused_moe", "gfx950/triton_bf16_gemm", "gfx1250/triton_attention");

    private static final List<String> SEARCHED = List.of(
            "gfx942/triton_fused_moe", "gfx1201/tensilelite_f16_64x32x64", "gfx1100/tensilelite_bf16_64x160x32");
    private static final int INSTRUCTIONS = 1000;
    private static final int ITERATIONS = 1000;
    private static final int MANY_WAVES = 8;
    private static final List<Column> COLUMNS = List.of(
            Column.text("loop from"),
            Column.number("llvm-mca s"),
            Column.number("1 wave s"),
            Column.number("ratio"),
            Column.number(MANY_WAVES + " waves s"),
            Column.number("ratio"));

    private static final List<Column> OF_SEARCHES =
            List.of(Column.text("kernel"), Column.number("-O3 s"), Column.text("results"));

    private PredictSuite() {}

    static void run(Bench bench) throws IOException {
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            for (String name : GROWN) {
                if (!bench.wants(name)) continue;
                Target target = Target.named(name.substring(0, name.indexOf('/')));
                Path file = grown(bench, name, target);
                double[] seconds = bench.seconds(
                        3,
                        new LlvmMca(bench).command(file, target, ITERATIONS),
                        predict(bench, file, target, 1),
                        predict(bench, file, target, MANY_WAVES));
                table.add(name).add(seconds[0], 2).add(seconds[1], 2).add(seconds[0] / seconds[1], 1);
                table.add(seconds[2], 2).add(seconds[0] / seconds[2], 1).endRow();
            }
        }
        try (Table table = Table.open(Format.TEXT, bench.out().append('\n'), OF_SEARCHES)) {
            for (String name : SEARCHED) {
                if (bench.wants(name)) search(bench, name, table);
            }
        }
    }

    /** Two commands, so that their results can be compared. */
    private static void search(Bench bench, String name, Table table) throws IOException {
        Path kernel = bench.corpus().resolve("asm/" + name + ".s");
        Path one = bench.scratch("predict").resolve("one.s");
        Path other = one.resolveSibling("other.s");
        double[] seconds = bench.seconds(
                1,
                bench.wavesmith("opt", "-O3", kernel, "-o", one),
                bench.wavesmith("opt", "-O3", kernel, "-o", other));
        table.add(name)
                .add(Bench.median(seconds), 1)
                .add(Files.mismatch(one, other) < 0 ? "same" : "different")
                .endRow();
    }

    private static ProcessBuilder predict(Bench bench, Path file, Target target, int waves) {
        return bench.wavesmith("predict", file, "--arch", target, "--iterations", ITERATIONS, "--waves", waves);
    }

    private static Path grown(Bench bench, String name, Target target) throws IOException {
        ControlFlow flow = Assembly.read(bench.corpus().resolve("asm/" + name + ".s"), target)
                .kernels()
                .getFirst()
                .flow();
        List<Instruction> body = List.of();
        for (Loop loop : flow.loops().all()) {
            List<Instruction> straight = new ArrayList<>();
            for (int block : loop.nodes())
                straight.addAll(List.of(flow.code()).subList(flow.start(block), flow.end(block)));
            straight.removeIf(instruction -> instruction.opcode().kind().transfersControl());
            if (straight.size() > body.size()) body = straight;
        }
        StringBuilder text = new StringBuilder("top:\n");
        for (int i = 0; i < INSTRUCTIONS - 1; i++)
            text.append(body.get(i % body.size())).append('\n');
        return Files.writeString(bench.scratch("predict").resolve(target + ".s"), text + "s_cbranch_scc1 top\n");
    }
}
