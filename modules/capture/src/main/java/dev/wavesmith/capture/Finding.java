package dev.wavesmith.capture;

/**
 * One thing that is wrong with a capture.
 *
 * @param where the file or the dispatch
 * @param options those of rocprofv3 that mend it, or empty if no new capture is needed or none would differ
 */
public record Finding(Fault fault, String where, String what, String options) {
    /** The rocprofv3 command that mends it, or an empty string. */
    public String command() {
        if (fault.severity() == Fault.Severity.NOTICE) return "";
        return "rocprofv3 --att " + (options.isEmpty() ? "" : options + " ") + "-d OUT -- PROGRAM";
    }

    @Override
    public String toString() {
        return where + ": " + fault + ": " + what;
    }
}
