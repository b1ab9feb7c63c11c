package dev.wavesmith.cli;

import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** StinkyTofu's own tests. None is excepted. {@code -Dwavesmith.filecheck=DIR} runs another folder of them. */
final class StinkyTofuCorpusTest {
    static List<Path> tests() throws IOException {
        String other = System.getProperty("wavesmith.filecheck");
        try (Stream<Path> files = Files.list(other != null ? Path.of(other) : Corpus.path("stinkytofu"))) {
            return files.filter(file -> file.toString().matches(".*\\.s(tir)?"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("tests")
    void passes(Path test) {
        FileCheck.run(test);
    }
}
