package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @Test
    void helpNamesEveryCommand() {
        assertThat(Wavesmith.run("--help").ok())
                .contains(Commands.ALL.stream().map(Commands.Entry::name).toList());
    }

    @Test
    void everyCommandsHelpHasAnExample() {
        for (Commands.Entry command : Commands.ALL) {
            if (!command.name().equals("version"))
                assertThat(Wavesmith.run(command.name(), "--help").ok())
                        .as(command.name())
                        .containsIgnoringCase("example");
        }
    }

    @ParameterizedTest
    @CsvSource({"hot,hotspots", "hotspots x --by li,line", "hotspots --for,--format", "dump other,other-simd"})
    void bashCompletes(String typed, String completed) {
        String script = Wavesmith.run("completion", "bash").ok() + "COMP_WORDS=(wavesmith " + typed
                + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _wavesmith; echo ${COMPREPLY[*]}";
        assertThat(Tools.run("bash", "-c", script).ok()).isEqualTo(completed + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        hotspots                | CAPTURE is missing
        hotspots x --top many   | --top: 'many' is no whole number
        hotspots x --threads 0  | --threads: it takes 1 to 1024, not 0
        hotspots x --format xml | 'xml' is not one of text, csv, jsonl
        hotspots x --form csv   | --form
        lift a b                | 'b' is one argument too many
        """)
    void badUsageNamesItsCause(String words, String cause) {
        Outcome outcome = Wavesmith.run(List.of(words.split(" ", -1)));
        assertThat(outcome.status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(outcome.err()).contains(cause).hasLineCount(1);
    }

    @Test
    void anUnknownCommandIsBadUsage() {
        Outcome outcome = Wavesmith.run("hotpots");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("unknown command 'hotpots'");
        assertThat(outcome.out()).isEmpty();
    }
}
