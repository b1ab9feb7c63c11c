package dev.wavesmith.check;

import dev.wavesmith.base.Texts;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Checks a kernel's waits and hazards. Thread-safe. */
public final class Checker {
    /**
     * What to look for.
     *
     * @param remarks whether to look for waits and nops that are stronger than needed
     * @param xnack whether the kernel may run with page faults replayed, which adds rules before gfx10
     * @param ignored the {@link #rules} not to report
     */
    public record Options(boolean remarks, boolean xnack, Set<String> ignored) {
        public Options(boolean remarks, boolean xnack) {
            this(remarks, xnack, Set.of());
        }
    }

    /** Stands for the hazard rules that LLVM keeps to, but AMD's libraries do not. */
    public static final String LLVM_ONLY = "llvm-only";

    private Checker() {}

    /** The names of the rules that can be ignored. */
    public static Set<String> rules() {
        Set<String> names = new TreeSet<>(Hazards.names());
        names.addAll(WaitFindings.RULES);
        names.addAll(List.of(LLVM_ONLY, WaitUses.RULE, Padding.RULE));
        return names;
    }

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
        Findings findings = new Findings(options.ignored());
        Paths paths = new Paths(kernel);
        boolean isUnderstood = reportGaps(paths, findings);
        WaitUses uses = WaitCheck.run(paths, options.ignored(), options.remarks() && isUnderstood, findings);
        Padding padding = uses == null ? null : new Padding(paths, uses.needlessOnes());
        new HazardCheck(paths, findings, options, padding).run();
        if (uses != null && padding != null) {
            uses.report(findings, padding);
            padding.report(findings);
        }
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
            for (int at = paths.start(node); paths.hasOpaque(node) && at < paths.end(node); at++) {
                if (flow.code()[at].isOpaque()) at = reportUnknown(paths, findings, at, paths.end(node)) - 1;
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

    /** One finding stands for a whole run of unknown instructions, whose end this returns. */
    private static int reportUnknown(Paths paths, Findings findings, int start, int blockEnd) {
        int end = start + 1;
        while (end < blockEnd && paths.code()[end].isOpaque()) end++;
        String what = paths.code()[start].mnemonic()
                + (end - start == 1 ? " does" : " and the next " + Texts.count(end - start - 1, "statement") + " do");
        doubt(
                paths,
                findings,
                start,
                "unknown-instruction",
                "what " + what + " here on " + paths.kernel().target() + " is not known");
        return end;
    }

    private static void doubt(Paths paths, Findings findings, int at, String rule, String message) {
        Instruction instruction = paths.code()[at];
        findings.add(at, new Finding(Severity.UNPROVEN, rule, instruction, message, List.of()));
    }
}
