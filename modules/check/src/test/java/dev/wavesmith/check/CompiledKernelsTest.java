package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.check.Mutants.Mutant;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random kernels as clang compiles them, whole and with one guard weakened at a time. The system properties {@code
 * check.kernels}, {@code check.rounds} and {@code check.seed} give a longer or another run.
 */
class CompiledKernelsTest {
    private static final int KERNELS = Integer.getInteger("check.kernels", 5);
    private static final int ROUNDS = Integer.getInteger("check.rounds", 1);

    @ParameterizedTest
    @EnumSource
    void hasNoFalseAlarmAndCatchesTheMutants(Build build, @TempDir Path folder) throws IOException {
        MachineCode code = MachineCode.of(build, RandomKernels.compile(build, KERNELS, folder));
        Map<String, Integer> tally = new TreeMap<>();
        Set<String> clean = new HashSet<>();
        for (Kernel kernel : code.kernels()) {
            if (isClean(kernel, build, tally)) clean.add(kernel.name());
        }
        Mutants mutants = new Mutants(code, clean, build.ordinal());
        List<Mutant> unexplained = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Mutant mutant : mutants.round(round)) {
                String fate = fate(mutant);
                tally.merge(fate, 1, Integer::sum);
                if (fate.endsWith(Survivor.UNEXPLAINED.name())) unexplained.add(mutant);
            }
        }
        System.out.println(build + " " + tally);
        unexplained.forEach(System.out::println);
        assertThat(tally).containsKey("mutants caught");
        assertThat(unexplained).hasSizeLessThanOrEqualTo(tally.get("mutants caught") / 100);
    }

    private static boolean isClean(Kernel kernel, Build build, Map<String, Integer> tally) {
        List<Finding> faults = Checker.check(kernel, build.options(false));
        for (Finding fault : faults) {
            tally.merge(fault.severity() + " " + fault.rule(), 1, Integer::sum);
            if (fault.severity() == Severity.ERROR)
                assertThat(isMatrixHazardAcrossBranch(kernel, fault))
                        .as(fault.toString())
                        .isTrue();
        }
        tally.merge("functions", 1, Integer::sum);
        tally.merge("memory instructions", CorpusTest.memoryInstructions(kernel), Integer::sum);
        if (!faults.isEmpty()) return false;
        Kernel relaxed = Mends.apply(kernel, Checker.check(kernel, build.options(true)));
        assertThat(Checker.check(relaxed, build.options(false))).isEmpty();
        return true;
    }

    /** LLVM 22 measures only the first path that it finds through a block, so these are real. */
    private static boolean isMatrixHazardAcrossBranch(Kernel kernel, Finding fault) {
        List<Instruction> code = List.of(kernel.flow().code());
        int first = code.indexOf(fault.producer());
        int second = code.indexOf(fault.instruction());
        return fault.producer().is(Kind.MATRIX)
                && (first > second
                        || kernel.flow().blockOf(first) != kernel.flow().blockOf(second));
    }

    private static String fate(Mutant mutant) {
        String verdict = mutant.has(Severity.ERROR)
                ? "caught"
                : mutant.has(Severity.UNPROVEN)
                        ? "unproven " + mutant.findings().getFirst().rule()
                        : "";
        if (!mutant.breaksRule()) return ("mutants that LLVM leaves " + verdict).strip();
        return verdict.isEmpty() ? "survivors " + Survivor.of(mutant) : "mutants " + verdict;
    }
}
