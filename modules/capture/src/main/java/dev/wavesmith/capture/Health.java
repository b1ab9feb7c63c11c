package dev.wavesmith.capture;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The verdict on a capture, or on one of its dispatches. */
public record Health(List<Finding> findings) {
    private static final int MOST_SHOWN = 3;

    /** Whether its totals are whole. */
    public boolean isGood() {
        for (Finding finding : findings) {
            if (finding.fault().severity() != Fault.Severity.NOTICE) return false;
        }
        return true;
    }

    public boolean has(Fault fault) {
        return byFault().containsKey(fault);
    }

    public Map<Fault, List<Finding>> byFault() {
        Map<Fault, List<Finding>> byFault = new EnumMap<>(Fault.class);
        for (Finding finding : findings)
            byFault.computeIfAbsent(finding.fault(), _ -> new ArrayList<>()).add(finding);
        return byFault;
    }

    /** "good", or the names of the faults. */
    public String verdict() {
        List<String> names = new ArrayList<>();
        for (Fault fault : byFault().keySet()) {
            if (fault.severity() != Fault.Severity.NOTICE) names.add(fault.toString());
        }
        return (names.isEmpty() ? "good" : String.join(", ", names)) + (has(Fault.SYNTHETIC) ? " (synthetic)" : "");
    }

    /** What bears on one trace of a dispatch: all but the findings on its other files. */
    public Health concerning(Trace trace, Dispatch dispatch) {
        List<Finding> kept = new ArrayList<>(findings);
        kept.removeAll(dispatch.unreadable());
        for (Trace other : dispatch.traces()) {
            if (!other.name().equals(trace.name()))
                kept.removeIf(finding -> finding.where().equals(other.name()));
        }
        return new Health(kept);
    }

    /** Writes a paragraph for each kind of fault: the first few findings, and how to mend them. */
    public void writeFaults(TextBuffer out) {
        byFault().forEach((fault, same) -> {
            if (fault == Fault.SYNTHETIC) return;
            out.append('\n');
            for (Finding finding : same.subList(0, Math.min(same.size(), MOST_SHOWN)))
                out.line(Texts.printable(finding.toString()));
            if (same.size() > MOST_SHOWN) out.line("and " + (same.size() - MOST_SHOWN) + " more like it");
            if (fault.severity() != Fault.Severity.NOTICE)
                out.line("  " + fault.advice() + ":\n  " + same.getFirst().command());
        });
    }

    /** One line for each kind of fault, for a command that has other things to say. */
    public List<String> warnings() {
        List<String> lines = new ArrayList<>();
        for (List<Finding> same : byFault().values()) {
            String more = same.size() == 1 ? "" : " (and " + (same.size() - 1) + " more like it)";
            lines.add(same.getFirst() + more);
        }
        return lines;
    }
}
