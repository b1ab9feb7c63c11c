package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What one kernel's traced waves did, summed over its dispatches. */
public final class KernelRun {
    private static final Comparator<Step> IN_CODE_ORDER = Comparator.comparing(
                    (Step step) -> !step.routine().isEntry())
            .thenComparingLong(step -> step.routine().code().id())
            .thenComparingLong(Step::address);

    private final KernelTally tally;
    private final List<DispatchRun> dispatches;
    private final List<Executed> instructions = new ArrayList<>();
    private final List<WaitLink> links = new ArrayList<>();
    private final List<Holdup> holdups = new ArrayList<>();
    private final List<Region> regions;
    private final Cycles cycles;
    private final Residency residency;

    KernelRun(KernelTally tally, List<DispatchRun> dispatches) {
        this.tally = tally;
        this.dispatches = dispatches;
        List<SiteTally> sites = tally.sites();
        sites.sort(KernelRun::inCodeOrder);
        Map<Integer, Integer> places = new HashMap<>();
        for (SiteTally site : sites) {
            places.put(site.site, instructions.size());
            instructions.add(new Executed(site));
        }
        for (int i = 0; i < sites.size(); i++) addBlame(sites.get(i), instructions.get(i), places);
        this.regions = RegionFinder.of(instructions, tally.loops);
        this.cycles = Cycles.of(instructions);
        this.residency = Residency.of(kernel(), tally, dispatches);
    }

    public TracedKernel kernel() {
        return tally.shared.program().kernel();
    }

    public String name() {
        return kernel().name();
    }

    public Family family() {
        return tally.shared.family();
    }

    /** The chip, or the family if the capture does not name one. */
    public String target() {
        return Code.of(kernel()).flatMap(Code::target).map(String::valueOf).orElse(family().toString());
    }

    public List<DispatchRun> dispatches() {
        return dispatches;
    }

    public Waves waves() {
        return tally.waves;
    }

    /** The budget. Its total is the sum of the waves' lives. */
    public Cycles cycles() {
        return cycles;
    }

    public Presence presence() {
        return tally.presence;
    }

    public Residency residency() {
        return residency;
    }

    /** The kernel's own by address, then those of the functions that it calls, then the records without an address. */
    public List<Executed> instructions() {
        return instructions;
    }

    /** In the order of their code, a loop ahead of those in it. */
    public List<Region> regions() {
        return regions;
    }

    /** In the order of their operations. Their cycles sum to those of the causes that are {@link Cause#isBlamed blamed}. */
    public List<WaitLink> links() {
        return links;
    }

    /** In the order of the instructions at which the last waves were. */
    public List<Holdup> holdups() {
        return holdups;
    }

    private void addBlame(SiteTally site, Executed at, Map<Integer, Integer> places) {
        List<SiteTally.Link> waits = new ArrayList<>();
        for (SiteTally.Link link = site.links; link != null; link = link.next) waits.add(link);
        waits.sort(Comparator.comparing(link -> places.get(link.waitSite)));
        for (SiteTally.Link link : waits) {
            Executed wait = instructions.get(Objects.requireNonNull(places.get(link.waitSite)));
            links.add(new WaitLink(wait, at, link.count, link.cycles, link.exposed, link.lead));
        }

        List<SiteTally.Hold> holds = new ArrayList<>();
        for (SiteTally.Hold hold = site.holds; hold != null; hold = hold.next) holds.add(hold);
        holds.sort(Comparator.comparing(hold -> places.get(hold.barrierSite)));
        for (SiteTally.Hold hold : holds) {
            Executed barrier = instructions.get(Objects.requireNonNull(places.get(hold.barrierSite)));
            for (Cause cause : Cause.ALL) {
                long held = hold.cycles[cause.ordinal()];
                if (held > 0) holdups.add(new Holdup(barrier, at, cause, held));
            }
        }
    }

    /** Site numbers differ from run to run, so they order only what has no address. */
    private static int inCodeOrder(SiteTally one, SiteTally other) {
        if (one.step == null || other.step == null)
            return one.step != null ? -1 : other.step != null ? 1 : Integer.compare(one.site, other.site);
        return IN_CODE_ORDER.compare(one.step, other.step);
    }
}
