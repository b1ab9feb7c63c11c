package dev.wavesmith.cli;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Texts;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** A run's streams and environment, so that tests can run commands in their own process. */
record Terminal(InputStream in, OutputStream out, PrintStream err, Map<String, String> environment)
        implements Diagnostics {
    @Override
    public void warn(String message) {
        err.println("wavesmith: warning: " + Texts.printable(message));
    }

    @Override
    public Progress progress(String work, DoubleSupplier done) {
        return new ProgressLine(err, work, done);
    }
}
