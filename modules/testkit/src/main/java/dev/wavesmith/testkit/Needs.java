package dev.wavesmith.testkit;

import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What a test needs from outside the project. */
public final class Needs {
    private Needs() {}

    /** Skips the test with a reason when something is absent, or fails it under {@code CI=true}. */
    public static void require(boolean present, String reason) {
        if ("true".equals(System.getenv("CI"))) Assertions.assertTrue(present, reason);
        else Assumptions.assumeTrue(present, reason);
    }
}
