package dev.wavesmith.base;

import java.util.function.DoubleSupplier;

/** Receives what a user should know but that does not stop the work. The command line prints it on stderr. */
@FunctionalInterface
public interface Diagnostics {
    Diagnostics IGNORE = _ -> {};

    /** Work whose progress may be on show until it is closed. */
    @FunctionalInterface
    interface Progress extends AutoCloseable {
        @Override
        void close();
    }

    void warn(String message);

    /** Announces work that may be long. Another thread may ask {@code done} for the share that is done, from 0 to 1. */
    default Progress progress(String work, DoubleSupplier done) {
        return () -> {};
    }
}
