package dev.wavesmith.check;

import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.List;

/** Checks a kernel's waits and hazards. Thread-safe. */
public final class Checker {
    /**
     * What to look for.
     *
     * @param remarks whether to look for waits and nops that are stronger than needed
     * @param xnack whether the kernel runs with page faults replayed, which adds rules before gfx10
     */
    public record Options(boolean remarks, boolean xnack) {}

    private Checker() {}

    /** The errors and the unproven places, in code order. None means that the kernel keeps every rule. */
    public static List<Finding> faults(Kernel kernel) {
        return check(kernel, new Options(false, false));
    }

    /** As {@link #faults}, with the remarks. They hold together, once the errors are mended as suggested. */
    public static List<Finding> check(Kernel kernel) {
        return check(kernel, new Options(true, false));
    }

    public static List<Finding> check(Kernel kernel, Options options) {
        if (kernel.flow().code().length == 0) return List.of();
        Findings findings = new Findings();
        Paths paths = new Paths(kernel);
        boolean isUnderstood = reportGaps(paths, findings);
        boolean remarks = options.remarks() && isUnderstood;
        new WaitCheck(paths, findings, remarks).run();
        new HazardCheck(paths, findings, remarks, options.xnack()).run();
        return findings.inCodeOrder();
    }

    /** Reports what the check cannot follow, and says whether there is nothing of the kind. */
    private static boolean reportGaps(Paths paths, Findings findings) {
        Kernel kernel = paths.kernel();
        ControlFlow flow = kernel.flow();
        if (!Hazards.of(kernel.target(), kernel.waveSize()).isComplete()) {
            doubt(paths, findings, 0, "unknown-hazards", "some hazards of " + kernel.target() + " are not checked");
        }
        for (int node : paths.graph().reversePostOrder()) {
            for (int at = paths.start(node); at < paths.end(node); at++) {
                if (!flow.code()[at].isOpaque()) continue;
                String what =
                        "what " + flow.code()[at].mnemonic() + " does here on " + kernel.target() + " is not known";
                doubt(paths, findings, at, "unknown-instruction", what);
            }
            if (paths.leavesUnfollowed(node)) {
                doubt(
                        paths,
                        findings,
                        Math.max(paths.end(node) - 1, 0),
                        "unknown-target",
                        "where this leads cannot be followed");
            }
        }
        return findings.inCodeOrder().isEmpty();
    }

    private static void doubt(Paths paths, Findings findings, int at, String rule, String message) {
        Instruction instruction = paths.code()[at];
        findings.add(at, new Finding(Severity.UNPROVEN, rule, instruction, null, message, List.of()));
    }
}
