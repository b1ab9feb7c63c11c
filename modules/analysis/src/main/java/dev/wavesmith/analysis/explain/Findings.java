package dev.wavesmith.analysis.explain;

import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Draws a kernel's findings from its run. */
public final class Findings {
    /** A finding that leaves less of the cycles exposed is not worth a reader's time. */
    private static final double LEAST_SHARE = 0.01;

    private Findings() {}

    /** The one that leaves the most cycles exposed comes first, unless the kernel is bound by what it issues. */
    public static List<Finding> of(KernelRun run) {
        Scales scales =
                new Scales(run, Math.max(1, (long) (LEAST_SHARE * run.cycles().total())));
        List<Finding> findings = new ArrayList<>();
        new StrongWaits(scales).addTo(findings);
        MemoryFindings memory = new MemoryFindings(scales);
        PipeFindings pipes = new PipeFindings(scales);
        StallFindings stalls = new StallFindings(scales);
        BarrierFindings barriers = new BarrierFindings(scales);
        memory.addSpills(findings);
        for (Region region : run.regions()) {
            barriers.addTo(findings, region);
            memory.addTo(findings, region);
            pipes.addTo(findings, region);
            stalls.addTo(findings, region);
        }
        LaunchFindings launches = new LaunchFindings(scales);
        launches.addTo(findings);
        findings.sort(Comparator.comparingLong(finding -> -finding.exposed()));
        new IssueFindings(scales).addTo(findings);
        launches.addOccupancy(findings);
        return findings;
    }
}
