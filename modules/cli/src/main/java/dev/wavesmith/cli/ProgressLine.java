package dev.wavesmith.cli;

import dev.wavesmith.base.Diagnostics;
import java.io.PrintStream;
import java.util.function.DoubleSupplier;

/** Shows how far long work has come, on a terminal only, and wipes the line at the end. */
final class ProgressLine implements Diagnostics.Progress {
    private static final long QUIET_MILLIS = 1000;
    private static final long REFRESH_MILLIS = 200;
    private static final String WIPE = "\r\033[K";

    private final PrintStream err;
    private final String work;
    private final DoubleSupplier done;
    private final Thread thread = new Thread(this::show);
    private boolean shown;
    private boolean closed;

    ProgressLine(PrintStream err, String work, DoubleSupplier done) {
        this.err = err;
        this.work = work;
        this.done = done;
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public synchronized void close() {
        closed = true;
        thread.interrupt();
        if (shown) err.print(WIPE);
    }

    private void show() {
        try {
            Thread.sleep(QUIET_MILLIS);
            // The launcher knows whether stderr is a terminal; Java can tell only for stdin and stdout.
            if (!Boolean.getBoolean("wavesmith.terminal")) return;
            while (draw()) Thread.sleep(REFRESH_MILLIS);
        } catch (InterruptedException e) {
            // The work is done.
        }
    }

    private synchronized boolean draw() {
        if (closed) return false;
        err.print(WIPE + "wavesmith: " + work + " " + Math.round(100 * done.getAsDouble()) + "%");
        shown = true;
        return true;
    }
}
