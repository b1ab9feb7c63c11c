package dev.wavesmith.bench;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Statement;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Large assembly files, grown by repeating a compiled kernel of the corpus. */
final class LargeKernels {
    /** How the copies are put together. */
    enum Shape {
        /** Each is a kernel. */
        KERNELS,
        /** Each leads on to the next, in one kernel. */
        KERNEL,
        /** As one kernel, with no labels or branches. */
        BLOCK
    }

    private LargeKernels() {}

    /** @param name a file of the corpus, such as {@code gfx942/triton_fused_moe} */
    static Path grown(Bench bench, String name, Shape shape, long instructions) throws IOException {
        String size = "-" + shape.name().toLowerCase(Locale.ROOT) + "-" + instructions + ".s";
        Path file = bench.scratch("kernels").resolve(name.replace('/', '-') + size);
        if (Files.exists(file)) return file;
        Kernel kernel = Assembly.read(bench.corpus().resolve("asm/" + name + ".s"), ReadOptions.of(null))
                .kernels()
                .getFirst();
        Path part = file.resolveSibling(file.getFileName() + ".part");
        try (Writer out = Files.newBufferedWriter(part)) {
            out.write("\t.amdgcn_target \"amdgcn-amd-amdhsa--" + kernel.target() + "\"\n\t.text\n");
            long written = 0;
            for (int copy = 0; written < instructions; copy++) {
                if (shape == Shape.KERNELS || copy == 0) {
                    out.write("\t.type kernel" + copy + ",@function\nkernel" + copy + ":\n");
                }
                written += writeCopy(kernel, shape, "_" + copy, out);
            }
            out.write("\ts_endpgm\n");
        }
        return Files.move(part, file);
    }

    private static int writeCopy(Kernel kernel, Shape shape, String suffix, Writer out) throws IOException {
        int count = 0;
        for (Statement statement : kernel.statements()) {
            if (statement instanceof Label label && shape != Shape.BLOCK) out.write(label.name() + suffix + ":\n");
            if (!(statement instanceof Instruction instruction)) continue;
            boolean transfersControl = instruction.opcode().kind().transfersControl();
            if (transfersControl && shape == Shape.BLOCK) continue;
            String text = Objects.requireNonNull(instruction.span()).code();
            if (instruction.is(Kind.END)) text = shape == Shape.KERNEL ? "s_branch .Lnext" + suffix : text;
            else if (transfersControl) text += suffix;
            out.write("\t" + text + "\n");
            count++;
        }
        if (shape == Shape.KERNEL) out.write(".Lnext" + suffix + ":\n");
        return count;
    }
}
