package dev.wavesmith.base;

/** Receives what a user should know but that does not stop the work. The command line prints it on stderr. */
@FunctionalInterface
public interface Diagnostics {
    Diagnostics IGNORE = _ -> {};

    void warn(String message);
}
