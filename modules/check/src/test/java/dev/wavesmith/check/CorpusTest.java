package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.testkit.Corpus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The corpus's kernels, as Triton, hipcc and TensileLite wrote them. */
class CorpusTest {
    private static final Checker.Options FAULTS = new Checker.Options(false, true);

    static List<Path> files() {
        return Corpus.kernels();
    }

    static int memoryInstructions(Kernel kernel) {
        return (int) Stream.of(kernel.flow().code())
                .filter(each -> !each.isOpaque() && each.opcode().kind().isMemory())
                .count();
    }

    @Test
    void compiledKernelsHaveNoErrorAndLittleIsUnproven() {
        int memoryInstructions = 0;
        List<Finding> findings = new ArrayList<>();
        for (Path file : files()) {
            if (file.getFileName().toString().startsWith("tensilelite")) continue;
            findings.addAll(Checker.check(kernel(file), FAULTS));
            memoryInstructions += memoryInstructions(kernel(file));
        }
        assertThat(Mends.only(Severity.ERROR, findings)).isEmpty();
        assertThat(100 * findings.size())
                .as(findings.size() + " of " + memoryInstructions)
                .isLessThan(memoryInstructions);
    }

    @ParameterizedTest
    @MethodSource("files")
    void theMendsClearTheErrorsAndTheRemarksBringNoneBack(Path file) {
        Kernel kernel = kernel(file);
        Kernel mended = Mends.apply(kernel, Mends.only(Severity.ERROR, Checker.check(kernel, FAULTS)));
        List<Finding> findings = Checker.check(mended, new Checker.Options(true, true));
        assertThat(Mends.only(Severity.ERROR, findings)).isEmpty();
        Kernel relaxed = Mends.apply(mended, Mends.only(Severity.REMARK, findings));
        assertThat(Checker.check(relaxed, FAULTS)).hasSameSizeAs(Mends.only(Severity.UNPROVEN, findings));
    }

    /** Triton waits for its transfers so that later reads see them, so by construction each such wait matters. */
    @ParameterizedTest
    @ValueSource(strings = {"gfx950/triton_bf16_gemm.s", "gfx1250/triton_attention.s", "gfx1250/triton_matmul_tdm.s"})
    void aKernelThatLosesTheWaitForATransferIsNeverCalledSafe(String name) {
        Kernel kernel = kernel(Corpus.path("asm/" + name));
        Generation generation = kernel.target().generation();
        List<Counter> counters =
                generation == Generation.GFX9 ? List.of(Counter.LOAD) : List.of(Counter.ASYNC, Counter.TENSOR);
        List<Instruction> waits = Stream.of(kernel.flow().code())
                .filter(each -> counters.stream().anyMatch(WaitCodec.decode(each, generation)::has))
                .toList();
        assertThat(waits).isNotEmpty().allSatisfy(wait -> {
            List<Statement> rest = new ArrayList<>(kernel.statements());
            rest.remove(wait);
            assertThat(Checker.faults(kernel.with(rest)))
                    .anyMatch(finding -> finding.rule().equals("lds-overlap"));
        });
    }

    private static Kernel kernel(Path file) {
        return Assembly.read(file, ReadOptions.of(null)).kernels().getFirst();
    }
}
