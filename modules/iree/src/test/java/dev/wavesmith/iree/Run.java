package dev.wavesmith.iree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Tools;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.BiFunction;

/** Runs the two tools in the test's own process. The output is kept as bytes, since names need not be UTF-8. */
record Run(int status, ByteArrayOutputStream stdout, String err) {
    static Run profile(Object... arguments) {
        return of(IreeProfile::run, new byte[0], arguments);
    }

    static Run render(Object... arguments) {
        return of(IreeRender::run, new byte[0], arguments);
    }

    static Run of(BiFunction<List<String>, Streams, Integer> tool, byte[] stdin, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(new ByteArrayInputStream(stdin), out, new PrintStream(err, true, UTF_8));
        return new Run(tool.apply(Tools.words(arguments), streams), out, err.toString(UTF_8));
    }

    byte[] bytes() {
        return stdout.toByteArray();
    }

    String out() {
        return stdout.toString(UTF_8);
    }

    /** The output of a run that must have succeeded. */
    String ok() {
        assertThat(status).as(err).isZero();
        return out();
    }

    /** The message of a run that must have failed. */
    String failure() {
        assertThat(status).as(err).isEqualTo(1);
        return err;
    }
}
