package dev.wavesmith.testkit;

import org.junit.jupiter.api.Assertions;

/** How a command ended. */
public record Outcome(int status, String out, String err) {
    /** The output of a command that must have succeeded. */
    public String ok() {
        Assertions.assertEquals(0, status, err);
        return out;
    }
}
