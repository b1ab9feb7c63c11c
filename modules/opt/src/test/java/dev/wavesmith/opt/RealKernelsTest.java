package dev.wavesmith.opt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.check.Checker;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.check.equivalence.Equivalence;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pipeline.Changes;
import dev.wavesmith.opt.pipeline.Pipeline;
import dev.wavesmith.testkit.LlvmMc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pipeline and the wait passes on real kernels. */
final class RealKernelsTest {
    @TempDir
    Path folder;

    static List<Path> kernels() {
        return Runs.kernels();
    }

    static List<Path> compiled() {
        return Runs.kernels().stream()
                .filter(file -> file.getFileName().toString().matches("(triton|.*compiled).*"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void optimizedTextAssemblesAndComputesTheSame(Path file) throws IOException {
        Assembly original = Runs.open(file);
        Path output = Files.writeString(
                folder.resolve("out.s"), Runs.run("-O2", original).text());
        try (Stream<Path> siblings = Files.list(file.getParent())) {
            for (Path included :
                    siblings.filter(each -> each.toString().endsWith(".inc")).toList())
                Files.copy(included, folder.resolve(included.getFileName()));
        }
        assertThat(LlvmMc.assemble(output, original.target().toString())).isNotEmpty();
        List<Kernel> reread = Assembly.read(output, original.target()).kernels();
        assertThat(reread).hasSameSizeAs(original.kernels());
        for (int i = 0; i < reread.size(); i++) {
            Kernel before = original.kernels().get(i);
            assertThat(Equivalence.compare(before, reread.get(i)).discrepancies())
                    .isEmpty();
            assertThat(errors(reread.get(i), Set.of(Checker.LLVM_ONLY))).isEmpty();
            BitSet added = registers(reread.get(i));
            added.andNot(registers(before));
            assertThat(added.stream()).isEmpty();
        }
    }

    @Test
    void nineTenthsOfLoopCodeIsOptimized() {
        long all = 0;
        long skipped = 0;
        for (Path file : Runs.kernels()) {
            Assembly assembly = Runs.open(file);
            for (Kernel kernel : assembly.kernels()) {
                for (Changes.Tally loop : new Changes(Pipeline.O2.optimize(kernel, Context.of(assembly)))
                        .loops()
                        .values()) {
                    all += loop.instructions();
                    skipped += loop.skipped();
                }
            }
        }
        System.out.println(skipped + " of " + all + " instructions in loops were skipped");
        assertThat(skipped).isLessThan(all / 10);
    }

    @ParameterizedTest
    @MethodSource("compiled")
    void strippedWaitsComeBackAndAreNoMore(Path file) {
        Assembly original = Runs.open(file);
        Assembly stripped =
                Runs.parse(Runs.run("StinkyRemoveWaitCntPass", original).text(), original.target());
        Kernel restored = Runs.parse(
                        Runs.run("StinkyWaitCntInsertionPass InsertHazardNopPass", stripped)
                                .text(),
                        original.target())
                .kernels()
                .getFirst();
        System.out.println(file + ": " + waits(original.kernels().getFirst()) + " waits, "
                + waits(stripped.kernels().getFirst()) + " stripped, " + waits(restored) + " restored");
        assertThat(errors(stripped.kernels().getFirst(), Set.of())).isNotEmpty();
        assertThat(errors(restored, Set.of())).isEmpty();
        assertThat(waits(restored)).isLessThanOrEqualTo(waits(original.kernels().getFirst()));
    }

    private static List<String> errors(Kernel kernel, Set<String> ignored) {
        return Checker.check(kernel, new Checker.Options(false, false, ignored)).stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.instruction().location() + ": " + finding.message())
                .toList();
    }

    private static long waits(Kernel kernel) {
        return Stream.of(kernel.flow().code())
                .filter(each -> each.is(Kind.WAIT) && !Instructions.isAluWait(each))
                .count();
    }

    private static BitSet registers(Kernel kernel) {
        BitSet used = new BitSet();
        for (Instruction instruction : kernel.flow().code()) {
            for (int write : instruction.writes()) used.set(Access.first(write), Access.end(write));
            for (int read : instruction.reads()) used.set(Access.first(read), Access.end(read));
        }
        return used;
    }
}
