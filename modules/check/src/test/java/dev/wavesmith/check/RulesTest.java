package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.testkit.LlvmMc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule and each user's report, on an example that breaks or keeps it by construction. */
class RulesTest {
    static List<Example> examples() throws IOException {
        List<Example> all = new ArrayList<>();
        for (String file : List.of("waits.s", "hazards.s", "user-reports.s")) all.addAll(Example.in(file));
        return all;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void findsWhatIsMarkedAndItsMendsHelp(Example example) {
        Kernel kernel = example.kernel();
        List<Finding> findings = Checker.check(kernel, example.options());
        assertThat(findings.stream().map(Example::describe)).containsExactlyElementsOf(example.expected());
        assertThat(Checker.check(Mends.apply(kernel, findings), example.options()))
                .allMatch(finding -> finding.rule().startsWith("unknown-"));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anIgnoredRuleIsNotReported(Example example) {
        Set<String> rules = Checker.rules();
        Checker.Options options = new Checker.Options(true, true, rules);
        assertThat(Checker.check(example.kernel(), options)).noneMatch(finding -> rules.contains(finding.rule()));
    }

    @Test
    void everyRuleThatCanBeReportedHasAnExample() throws IOException {
        String marked = examples().stream()
                .flatMap(example -> example.expected().stream())
                .collect(Collectors.joining());
        Set<String> unreported = Set.of(Checker.LLVM_ONLY, "export-priority", "set-mode");
        assertThat(Checker.rules()).allMatch(rule -> unreported.contains(rule) || marked.contains(" " + rule + ":"));
    }

    @Test
    void theExamplesAreRealAssembly(@TempDir Path folder) throws IOException {
        Map<String, List<String>> byTarget = new TreeMap<>();
        for (Example example : examples()) {
            // The assembler takes its wave size from its options.
            if (example.title().startsWith("wave64")) continue;
            byTarget.computeIfAbsent(example.target(), _ -> new ArrayList<>()).addAll(example.lines());
        }
        for (String target : byTarget.keySet()) {
            assertThat(LlvmMc.assemble(Files.write(folder.resolve("all.s"), byTarget.get(target)), target))
                    .isNotEmpty();
        }
    }
}
