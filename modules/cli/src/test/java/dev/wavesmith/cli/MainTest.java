package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Outcome;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void helpNamesEveryCommand() {
        assertThat(Wavesmith.run("--help").ok())
                .contains(Commands.ALL.stream().map(Commands.Entry::name).toList());
    }

    @Test
    void anUnknownCommandIsBadUsage() {
        Outcome outcome = Wavesmith.run("hotpots");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("unknown command 'hotpots'");
        assertThat(outcome.out()).isEmpty();
    }
}
