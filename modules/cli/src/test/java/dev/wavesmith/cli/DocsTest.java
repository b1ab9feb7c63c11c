package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each {@code ./wavesmith} command of the docs through a shell, as typed, and follows each link. */
class DocsTest {
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\./wavesmith (?:.*\\\\\\n)*.*");
    private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)");

    private static final List<String> SHARED_FOLDERS = List.of("examples", "include");

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Corpus.project().resolve("docs"))) {
            return Stream.concat(
                            Stream.of(Corpus.project().resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsRun(Path page, @TempDir Path checkout) throws IOException {
        for (String folder : SHARED_FOLDERS)
            Files.createSymbolicLink(checkout.resolve(folder), Corpus.project().resolve(folder));
        Path launcher = Files.writeString(checkout.resolve("wavesmith"), """
                #!/bin/sh
                exec "$JAVA" --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:TieredStopAtLevel=1 "-Dwavesmith.llvm=$LLVM" dev.wavesmith.cli.Main "$@"
                """);
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        for (MatchResult command :
                COMMAND.matcher(Files.readString(page)).results().toList()) {
            // It serves until it is stopped, and has tests of its own.
            if (command.group().startsWith("./wavesmith view ")) continue;
            if (command.group().contains("clang-22")) Tools.find("clang-22");
            ProcessBuilder shell = new ProcessBuilder("sh", "-c", command.group()).directory(checkout.toFile());
            shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
            shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
            shell.environment().put("LLVM", System.getProperty("wavesmith.llvm"));
            Outcome outcome = Tools.run(shell);
            assertThat(outcome.status())
                    .as("%s%n%s", command.group(), outcome.err())
                    .isNotEqualTo(Exit.BAD_INPUT)
                    .isLessThanOrEqualTo(Exit.UNDECIDED);
            assertThat(outcome.err()).as(command.group()).doesNotContain("wavesmith: error", "Exception");
        }
        for (String folder : SHARED_FOLDERS) Files.delete(checkout.resolve(folder));
    }

    @Test
    void linksLeadSomewhereAndTheReadmeListsEveryPageAndCommand() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2))))
                    broken.add(page.getFileName() + ": " + link.group());
            }
        }
        assertThat(broken).isEmpty();
        String readme = Files.readString(pages().getFirst());
        assertThat(readme)
                .contains(pages().stream()
                        .skip(1)
                        .map(page -> "docs/" + page.getFileName())
                        .toList());
        assertThat(readme)
                .contains(Commands.ALL.stream()
                        .map(command -> "`" + command.name())
                        .toList());
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readString(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line ->
                        line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
                .toList();
    }
}
