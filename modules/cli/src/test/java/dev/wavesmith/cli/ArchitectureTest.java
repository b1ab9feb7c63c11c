package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to the table in docs/architecture.md. */
class ArchitectureTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\|[^|]*\\| `(\\w+)` \\|[^|]*\\|([^|]*)\\|$");
    private static final Pattern IMPORT = Pattern.compile("import (?:static )?dev\\.wavesmith\\.(\\w+)\\.");

    @Test
    void aModuleUsesOnlyThoseInItsRowWhichStandAboveIt() throws IOException {
        Map<String, Set<String>> allowed = new HashMap<>();
        for (var row : ROW.matcher(Files.readString(Corpus.project().resolve("docs/architecture.md")))
                .results()
                .toList()) {
            Set<String> uses = new HashSet<>(List.of(row.group(1)));
            for (String used : row.group(2).strip().split(", ", -1)) {
                if (used.isEmpty()) continue;
                assertThat(allowed).as("the modules above " + row.group(1)).containsKey(used);
                uses.addAll(allowed.get(used));
            }
            allowed.put(row.group(1), uses);
            assertThat(imported(row.group(1))).as(row.group(1)).isSubsetOf(uses);
        }
        try (Stream<Path> modules = Files.list(Corpus.project().resolve("modules"))) {
            assertThat(modules.map(module -> module.getFileName().toString())).hasSameElementsAs(allowed.keySet());
        }
        assertThat(allowed.get("check")).as("the checker judges the optimizer").doesNotContain("opt");
    }

    private static Set<String> imported(String module) throws IOException {
        Set<String> modules = new HashSet<>();
        try (Stream<Path> files = Files.walk(Corpus.project().resolve("modules/" + module + "/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                IMPORT.matcher(Files.readString(file)).results().forEach(found -> modules.add(found.group(1)));
            }
        }
        return modules;
    }
}
