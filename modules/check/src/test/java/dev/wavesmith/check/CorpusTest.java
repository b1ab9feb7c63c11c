package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.testkit.Corpus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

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

    /**
     * As Triton wrote them, these kernels have unproven transfers already. With a full wait before each LDS instruction
     * in place of their own waits they have none, and the first such wait after a transfer matters by construction.
     */
    @ParameterizedTest
    @CsvSource({
        "gfx950/triton_bf16_gemm.s, LOAD",
        "gfx1250/triton_attention.s, ASYNC",
        "gfx1250/triton_matmul_tdm.s, TENSOR"
    })
    void aKernelThatLosesTheWaitForATransferIsNeverCalledSafe(String name, Counter counter) {
        Kernel kernel = kernel(Corpus.path("asm/" + name));
        List<Statement> guarded = new ArrayList<>();
        List<Integer> neededWaits = new ArrayList<>();
        boolean isTransferring = false;
        for (Statement statement : kernel.statements()) {
            if (statement instanceof Instruction instruction) {
                if (WaitCodec.decode(instruction, kernel.target().generation()).has(counter)) continue;
                boolean usesLds = instruction.is(Kind.LDS) && !instruction.is("ds_bpermute_b32");
                if (usesLds) {
                    if (isTransferring) neededWaits.add(guarded.size());
                    guarded.addAll(WaitCodec.encode(Wait.of(counter, 0), kernel.target()));
                }
                isTransferring = instruction.transfersLds() || (isTransferring && !usesLds);
            }
            guarded.add(statement);
        }
        assertThat(linesOfOverlaps(kernel.with(guarded))).isEmpty();
        assertThat(neededWaits).isNotEmpty().allSatisfy(at -> {
            List<Statement> mutant = new ArrayList<>(guarded);
            mutant.remove(at.intValue());
            assertThat(linesOfOverlaps(kernel.with(mutant)))
                    .contains(mutant.get(at).line());
        });
    }

    @ParameterizedTest
    @CsvSource({
        "gfx950/triton_bf16_gemm.s, LOAD, 3",
        "gfx1250/triton_attention.s, ASYNC, 2",
        "gfx1250/triton_matmul_tdm.s, TENSOR, 2"
    })
    void theLossOfAnyWaitForTransfersShowsThoughSomeAreUnprovenAlready(String name, Counter counter, int waits) {
        Kernel kernel = kernel(Corpus.path("asm/" + name));
        List<String> known = overlaps(kernel);
        assertThat(kernel.flow().code())
                .filteredOn(each ->
                        WaitCodec.decode(each, kernel.target().generation()).has(counter))
                .hasSize(waits)
                .allSatisfy(wait -> {
                    List<Statement> mutant = new ArrayList<>(kernel.statements());
                    mutant.remove(wait);
                    assertThat(overlaps(kernel.with(mutant))).anyMatch(overlap -> !known.contains(overlap));
                });
    }

    @Test
    void tensileMissesNoWaitOnThePathsThatItsBranchesAllow() {
        assertThat(Checker.faults(kernel(Corpus.path("asm/gfx1100/tensilelite_bf16_64x160x32.s"))))
                .noneMatch(finding -> finding.rule().equals("missing-wait"));
    }

    private static List<String> overlaps(Kernel kernel) {
        return Checker.faults(kernel).stream()
                .filter(finding -> finding.rule().equals("lds-overlap"))
                .map(finding -> finding.instruction().line() + ": " + finding.message())
                .toList();
    }

    private static List<Integer> linesOfOverlaps(Kernel kernel) {
        return Checker.faults(kernel).stream()
                .filter(finding -> finding.rule().equals("lds-overlap"))
                .map(finding -> finding.instruction().line())
                .toList();
    }

    private static Kernel kernel(Path file) {
        return Assembly.read(file, ReadOptions.of(null)).kernels().getFirst();
    }
}
