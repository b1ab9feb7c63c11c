package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.code.Code;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Two captures, kernel by kernel.
 *
 * @param kernels those in both: the ones that changed first, and then by how many cycles that makes in all
 */
public record Diff(List<KernelDiff> kernels, List<KernelRun> gone, List<KernelRun> added, Health before, Health after) {
    /** Kernels of different names must be this alike to count as one that was renamed. */
    private static final double LEAST_LIKENESS = 0.8;

    private static final double SAME_NAME = 4;
    private static final double SAME_SHORT_NAME = 2;

    /** If each capture has only one kernel, those two are compared whatever they are. */
    public static Diff of(Replay before, Replay after, Scaling scaling) {
        boolean isOneEach = before.kernels().size() == 1 && after.kernels().size() == 1;
        Map<KernelRun, Likeness> mixes = new HashMap<>();
        Map<KernelRun, KernelRun> partners = Likeness.pair(
                before.kernels(),
                after.kernels(),
                isOneEach ? 0 : LEAST_LIKENESS,
                (old, run) -> kinship(old, run)
                        + mixes.computeIfAbsent(old, each -> new Likeness(each.instructions()))
                                .to(mixes.computeIfAbsent(run, each -> new Likeness(each.instructions()))));
        List<KernelDiff> kernels = new ArrayList<>();
        List<KernelRun> added = new ArrayList<>();
        for (KernelRun run : after.kernels()) {
            KernelRun old = partners.get(run);
            if (old == null) added.add(run);
            else kernels.add(new KernelDiff(old, run, scaling));
        }
        kernels.sort(Comparator.comparing((KernelDiff kernel) -> kernel.verdict() == KernelDiff.Verdict.NO_CHANGE)
                .thenComparingDouble(kernel ->
                        -Math.abs(kernel.share()) * kernel.before().cycles().total()));
        Set<KernelRun> kept = new HashSet<>(partners.values());
        List<KernelRun> gone =
                before.kernels().stream().filter(old -> !kept.contains(old)).toList();
        return new Diff(kernels, gone, added, before.health(), after.health());
    }

    /** Whether some kernel is slower by more than its spread, and by more than this share. */
    public boolean isSlowerBy(double share) {
        return kernels.stream()
                .anyMatch(kernel -> kernel.verdict() == KernelDiff.Verdict.SLOWER && kernel.share() > share);
    }

    /** Whether some kernel was compared, each one after has a partner, and neither capture lost data. */
    public boolean isConclusive() {
        return !kernels.isEmpty() && added.isEmpty() && isWhole(before) && isWhole(after);
    }

    /** Without code a diff cannot say where, but its verdict holds. */
    private static boolean isWhole(Health health) {
        return health.byFault().keySet().stream()
                .allMatch(fault -> fault == Fault.CODE_MISSING || fault.severity() == Fault.Severity.NOTICE);
    }

    /** A kernel without a symbol is named after its address, which says nothing of what it is. */
    private static double kinship(KernelRun old, KernelRun run) {
        boolean hasSymbol = Code.of(run.kernel())
                .flatMap(code -> code.functionAt(run.kernel().entry()))
                .isPresent();
        if (old.name().equals(run.name())) return hasSymbol ? SAME_NAME : LEAST_LIKENESS / 4;
        return KernelFilter.shortName(old.name()).equals(KernelFilter.shortName(run.name())) ? SAME_SHORT_NAME : 0;
    }
}
