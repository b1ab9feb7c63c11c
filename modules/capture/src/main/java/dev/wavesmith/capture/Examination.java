package dev.wavesmith.capture;

import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.percent;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.TokenScan;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out from the decoder's counts what is wrong with one dispatch. */
final class Examination {
    /** Tools pad a trace with zeros to a round size, so a small one may be mostly zeros and yet sound. */
    private static final long LEAST_ZERO_BYTES = 1 << 16;

    private static final long DEFAULT_BUFFER_BYTES = 1 << 28;

    private final Dispatch dispatch;
    private final List<? extends Decoded<?>> traces;
    private final List<Finding> findings;

    Examination(Dispatch dispatch, List<? extends Decoded<?>> traces) {
        this.dispatch = dispatch;
        this.traces = traces;
        this.findings = new ArrayList<>(dispatch.unreadable());
    }

    List<Finding> findings() {
        for (Decoded<?> decoded : traces) {
            examineBytes(decoded.trace(), decoded.report());
            examineLoss(decoded.trace(), decoded.report());
            examineStitching(decoded.trace(), decoded.report());
        }
        examineCode();
        if (total(Count.SYNTHETIC) > 0)
            findings.add(new Finding(Fault.SYNTHETIC, name(), "it was generated, not recorded on a GPU", ""));
        if (!traces.isEmpty() && total(Count.RECORDS) == 0) explainEmptiness();
        return findings;
    }

    private void examineBytes(Trace trace, TraceReport report) {
        long invalid = report.get(Count.INVALID_TOKENS);
        if (invalid > 0) add(Fault.GARBAGE, trace, count(invalid, "token") + " that no hardware writes", "");
        long unreadable = report.get(Count.UNREADABLE_WAVES);
        if (unreadable > 0)
            add(Fault.GARBAGE, trace, "the files of " + count(unreadable, "wave") + " are absent or damaged", "");
        boolean suspect = report.get(Count.LAUNCHED_WAVES) == 0 || report.get(Count.INCOMPLETE_WAVES) > 0;
        if (!suspect || trace.bytes() < LEAST_ZERO_BYTES || trace.raw().isEmpty()) return;
        long zeros = TokenScan.zeroBytes(trace.raw().orElseThrow());
        if (zeros > trace.bytes() / 2) {
            String what = percent(zeros, trace.bytes()) + " of its " + count(trace.bytes(), "byte") + " are zeros";
            add(Fault.ZERO_FILLED, trace, what, "--att-serialize-all");
        }
    }

    private void examineLoss(Trace trace, TraceReport report) {
        long waves = report.get(Count.WAVES);
        long losses = report.get(Count.PACKET_LOSSES);
        long incomplete = report.get(Count.INCOMPLETE_WAVES);
        if (losses > 0) {
            String what = "packets were lost " + count(losses, "time") + ", during "
                    + share(report.get(Count.LOSSY_WAVES), waves, "traced wave");
            add(
                    Fault.LOSSY,
                    trace,
                    what,
                    "--att-shader-engine-mask 0x1" + (trace.family() == Family.GFX9 ? " --att-simd-select 0x1" : ""));
        }
        // The hardware writes whole words, and may itself stop inside a last token.
        boolean truncated = trace.bytes() % Long.BYTES != 0 && report.get(Count.CUT_TOKENS) > 0;
        if (incomplete > 0 || report.get(Count.OPEN_WAVES) > 0 || truncated) {
            String what = incomplete > 0
                    ? "it lacks the end of " + share(incomplete, waves, "traced wave")
                    : report.get(Count.OPEN_WAVES) > 0
                            ? "it ends with " + count(report.get(Count.OPEN_WAVES), "wave") + " still running"
                            : "it ends inside a token";
            long buffer = 4 * Math.max(DEFAULT_BUFFER_BYTES, Long.highestOneBit(trace.bytes()));
            add(Fault.CUT_OFF, trace, what, "--att-buffer-size " + buffer);
        }
        long orphans = report.get(Count.ORPHAN_TOKENS);
        if (orphans > 0) {
            add(
                    Fault.LATE_START,
                    trace,
                    "left out " + count(orphans, "instruction") + " of waves whose start it lacks",
                    "--att-serialize-all");
        }
    }

    private void examineStitching(Trace trace, TraceReport report) {
        long lost = report.get(Count.RECORDS_LOST);
        if (lost == 0) return;
        String what = "no address for " + share(lost, report.get(Count.RECORDS), "record");
        TraceReport.Mismatch mismatch = report.firstMismatch();
        if (mismatch != null) {
            CodeLine line = mismatch.expected().line();
            what += "; " + mismatch.kernel() + " has `" + line.text() + "` at 0x" + Long.toHexString(line.address())
                    + " where the trace has " + mismatch.found();
        }
        // With a sound trace, the fault is the code's.
        boolean damaged = report.get(Count.PACKET_LOSSES) + report.get(Count.INVALID_TOKENS) > 0;
        Fault fault =
                !damaged ? Fault.CODE_MISMATCH : report.get(Count.PACKET_LOSSES) > 0 ? Fault.LOSSY : Fault.GARBAGE;
        for (int i = findings.size() - 1; damaged && i >= 0; i--) {
            Finding cause = findings.get(i);
            if (cause.fault() != fault) continue;
            findings.set(i, new Finding(fault, cause.where(), cause.what() + "; " + what, cause.options()));
            return;
        }
        add(fault, trace, what, "");
    }

    private void examineCode() {
        long without = total(Count.RECORDS_WITHOUT_CODE);
        if (without > 0) {
            Set<String> reasons = new LinkedHashSet<>();
            for (Decoded<?> decoded : traces) {
                for (Address entry : decoded.report().missingCode())
                    reasons.add(dispatch.code().whyMissing(entry));
            }
            String what = String.join("; ", reasons) + "; only the class is known of "
                    + share(without, total(Count.RECORDS), "record");
            findings.add(new Finding(Fault.CODE_MISSING, name(), what, ""));
        }
        for (Code code : dispatch.code().opened()) {
            for (String limit : code.limitations())
                findings.add(new Finding(Fault.CODE_LIMITED, code.name(), limit, ""));
        }
    }

    private void explainEmptiness() {
        if (total(Count.WAVES) > 0) {
            String what = "the traced unit ran " + count(total(Count.WAVES), "wave") + ", with no instruction tokens";
            findings.add(new Finding(Fault.NO_INSTRUCTIONS, name(), what, ""));
            return;
        }
        for (Decoded<?> decoded : traces) {
            TraceReport.Unit busy = decoded.report().busyUnit();
            if (busy == null) continue;
            Trace trace = decoded.trace();
            String traced = trace.raw()
                    .map(raw -> " (unit " + Header.read(raw).get(Field.CU) + ")")
                    .orElse("");
            String what = count(total(Count.LAUNCHED_WAVES), "wave") + " ran, but none on the traced unit" + traced;
            String options = "--att-target-cu " + (busy.cu() & 0xF)
                    + (trace.family() == Family.GFX9 ? "" : " --att-simd-select " + busy.simd())
                    + " --att-shader-engine-mask 0x" + Long.toHexString(1L << trace.engine());
            findings.add(new Finding(Fault.NO_WAVES, name(), what, options));
            return;
        }
        String what = "no wave ran on "
                + (traces.size() == 1 ? "the traced shader engine" : "any of the traced shader engines");
        findings.add(new Finding(Fault.NO_WAVES, name(), what, "--att-shader-engine-mask 0xFFFFFFFF"));
    }

    private long total(Count count) {
        long total = 0;
        for (Decoded<?> decoded : traces) total += decoded.report().get(count);
        return total;
    }

    private String name() {
        return "dispatch " + dispatch.number();
    }

    private void add(Fault fault, Trace trace, String what, String options) {
        findings.add(new Finding(fault, trace.name(), what, options));
    }

    private static String share(long part, long whole, String noun) {
        return grouped(part) + " of " + count(whole, noun);
    }
}
