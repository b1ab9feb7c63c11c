package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.bench.LargeKernels.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reading and printing assembly, and comparing it with a rewrite, beside llvm-mc reading and printing it. */
final class AssemblySuite {
    private static final List<Column> COLUMNS = List.of(
            Column.text("input"),
            Column.number("llvm-mc s"),
            Column.number("expand s"),
            Column.number("ratio"),
            Column.number("growth"),
            Column.number("--against s"),
            Column.number("growth"));

    private record Input(String name, Shape shape) {}

    private static final List<Input> INPUTS = List.of(
            new Input("gfx942/triton_fused_moe", Shape.KERNELS),
            new Input("gfx1100/triton_attention", Shape.KERNEL),
            new Input("gfx1201/triton_matmul", Shape.KERNELS),
            new Input("gfx1250/triton_attention", Shape.BLOCK));

    private final Bench bench;
    private final long instructions;

    private AssemblySuite(Bench bench) {
        this.bench = bench;
        this.instructions = bench.option("--instructions", 1_000_000);
    }

    static void run(Bench bench) throws IOException {
        AssemblySuite suite = new AssemblySuite(bench);
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            for (Input input : INPUTS) {
                String name = input.name + " " + input.shape.name().toLowerCase(Locale.ROOT);
                if (bench.wants(name)) suite.compiled(table.add(name), input);
            }
            if (bench.wants("macros")) suite.macros(table.add("gfx942 macros"));
        }
    }

    private void compiled(Table table, Input input) throws IOException {
        Path whole = LargeKernels.grown(bench, input.name, input.shape, instructions);
        Path tenth = LargeKernels.grown(bench, input.name, input.shape, instructions / 10);
        row(table, CheckSuite.assembler(bench, input.name, whole), whole, tenth);
    }

    private void macros(Table table) throws IOException {
        Path whole = repeated(instructions);
        row(table, CheckSuite.assembler(bench, "gfx942/", whole), whole, repeated(instructions / 10));
    }

    private void row(Table table, ProcessBuilder peer, Path whole, Path tenth) throws IOException {
        double theirs = Bench.secondsOnce(peer, Set.of(0));
        double[] expand = bench.seconds(3, bench.wavesmith("expand", whole), bench.wavesmith("expand", tenth));
        double[] against = bench.seconds(1, against(whole), against(tenth));
        table.add(theirs, 2).add(expand[0], 2).add(theirs / expand[0], 1).add(expand[0] / expand[1], 1);
        table.add(against[0], 2).add(against[0] / against[1], 1).endRow();
    }

    /** A copy of a register to itself changes nothing, yet no block that has one can be compared word for word. */
    private ProcessBuilder against(Path original) throws IOException {
        Path rewrite = original.resolveSibling("rewritten-" + original.getFileName());
        if (!Files.exists(rewrite)) {
            Files.writeString(rewrite, Files.readString(original).replace("\ts_wait", "\ts_mov_b32 s0, s0\n\ts_wait"));
        }
        return bench.wavesmith("check", rewrite, "--against", original);
    }

    /** All of its instructions come from a macro in a repeat, with expressions for registers and offsets. */
    private Path repeated(long count) throws IOException {
        return Files.writeString(bench.scratch("kernels").resolve("macros-" + count + ".s"), """
                .amdgcn_target "amdgcn-amd-amdhsa--gfx942"
                .macro step a, b, at
                \tds_read_b128 v[\\a:\\a+3], v0 offset:\\at
                \tds_read_b128 v[\\b:\\b+3], v1 offset:\\at+16
                \ts_waitcnt lgkmcnt(0)
                \tv_mfma_f32_16x16x16_f16 a[\\a:\\a+3], v[\\a:\\a+1], v[\\b:\\b+1], a[\\a:\\a+3]
                \tglobal_store_dword v2, v[\\a+2], s[0:1] offset:\\at
                .endm
                i = 0
                .rept %d
                step 4+i%%16*4, 128+i%%8*4, i%%128*32
                i = i + 1
                .endr
                s_endpgm
                """.formatted(count / 5));
    }
}
