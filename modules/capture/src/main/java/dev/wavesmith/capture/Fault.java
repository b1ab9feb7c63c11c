package dev.wavesmith.capture;

import java.util.Locale;

/** What can be wrong with a capture, and how to mend it. */
public enum Fault {
    EMPTY(Severity.LOSS, "check that the disk had room and that the program ran to its end, then capture again"),
    ZERO_FILLED(Severity.LOSS, "the GPU never wrote its trace buffer; capture again with other kernels kept apart"),
    GARBAGE(Severity.LOSS, "copy the file again, or capture again"),
    CUT_OFF(Severity.LOSS, "the trace buffer filled or the file was truncated; capture with a larger buffer"),
    LOSSY(Severity.LOSS, "the hardware made tokens faster than it could store them; trace less at once"),
    LATE_START(Severity.LOSS, "waves of an earlier kernel were still running; capture with other kernels kept apart"),
    NO_WAVES(Severity.NO_DATA, "trace a unit on which the kernel runs"),
    NO_INSTRUCTIONS(Severity.NO_DATA, "instruction tracing was off; capture with rocprofv3"),
    CODE_MISSING(
            Severity.LOSS,
            "keep the *_code_object_id_*.out files beside the traces, or name the code with --code-object"),
    CODE_MISMATCH(Severity.LOSS, "use the code object that rocprofv3 saved in the same run"),
    CODE_LIMITED(Severity.NOTICE, ""),
    SYNTHETIC(Severity.NOTICE, "");

    /** How much a fault matters. */
    public enum Severity {
        /** Every number is right. */
        NOTICE,
        /** Totals leave something out. */
        LOSS,
        /** There is nothing to report on. */
        NO_DATA
    }

    private final Severity severity;
    private final String advice;

    Fault(Severity severity, String advice) {
        this.severity = severity;
        this.advice = advice;
    }

    public Severity severity() {
        return severity;
    }

    public String advice() {
        return advice;
    }

    /** The name in reports, such as "cut off". */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
