package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.CodeLoop;
import dev.wavesmith.analysis.flow.Program;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.Footprint;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The running sums of one kernel, for one trace or for all. No sum depends on the order in which traces are added. */
final class KernelTally {
    /** What all tallies of a kernel share. */
    record Shared(Program program, Family family, Map<Step, Traits> traits) {
        Shared(TracedKernel kernel, Family family) {
            this(new Program(kernel, family.generation()), family, new ConcurrentHashMap<>());
        }
    }

    final Shared shared;
    final Map<CodeLoop, LoopTally> loops = new HashMap<>();
    final Presence presence = new Presence();
    final Waves waves = new Waves();
    private @Nullable SiteTally[] sites = new SiteTally[0];

    KernelTally(Shared shared) {
        this.shared = shared;
    }

    Generation generation() {
        return shared.family.generation();
    }

    SiteTally site(int index) {
        SiteTally known = index < sites.length ? sites[index] : null;
        if (known != null) return known;
        if (index >= sites.length) sites = Arrays.copyOf(sites, Math.max(index + 1, 2 * sites.length));
        SiteTally made = newSite(index);
        sites[index] = made;
        return made;
    }

    /** One that {@link #site} has given before. */
    SiteTally knownSite(int index) {
        return Objects.requireNonNull(sites[index]);
    }

    List<SiteTally> sites() {
        List<SiteTally> all = new ArrayList<>();
        for (SiteTally site : sites) {
            if (site != null) all.add(site);
        }
        return all;
    }

    /** Ends a stretch of time. */
    void settle() {
        presence.settle();
        for (LoopTally loop : loops.values()) loop.presence.settle();
    }

    void add(KernelTally other) {
        for (SiteTally site : other.sites()) site(site.site).add(site);
        for (LoopTally loop : other.loops.values()) loop(loop.loop).add(loop);
        presence.add(other.presence);
        waves.add(other.waves);
    }

    private SiteTally newSite(int index) {
        if (index < TracedKernel.FIRST_RESOLVED)
            return new SiteTally(index, null, Traits.of(Category.of(index), generation()), null, false);
        Step step = shared.program.step(shared.program.kernel().site(index));
        CodeLoop loop = step.loop();
        return new SiteTally(
                index,
                step,
                shared.traits.computeIfAbsent(step, Traits::of),
                loop == null ? null : loop(loop),
                loop != null && firstRecorded(loop.header()).equals(step));
    }

    /** A header that leaves no record, such as {@code s_delay_alu}, is seen at the instruction after it. */
    private Step firstRecorded(Step header) {
        List<Step> steps = header.routine().steps();
        int index = header.index();
        while (index + 1 < steps.size()
                && Footprint.of(steps.get(index).line(), shared.family).presence() == Footprint.Presence.NEVER) index++;
        return steps.get(index);
    }

    private LoopTally loop(CodeLoop loop) {
        LoopTally tally = loops.get(loop);
        if (tally == null) {
            CodeLoop parent = loop.parent();
            LoopTally outer = parent == null ? null : loop(parent);
            tally = new LoopTally(loops.size(), loop, outer);
            loops.put(loop, tally);
        }
        return tally;
    }
}
