package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;

/** Runs the command line in the test's own process. */
final class Wavesmith {
    private Wavesmith() {}

    static Outcome run(Object... arguments) {
        return runWith(new byte[0], Map.of(), arguments);
    }

    static Outcome runWith(byte[] stdin, Map<String, String> environment, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(new ByteArrayInputStream(stdin), out, new PrintStream(err, true, UTF_8), environment);
        int status = Main.run(Tools.words(arguments), terminal);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
