package dev.wavesmith.analysis.explain;

import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.Holdup;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.base.Texts;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Weighs a kernel's losses, and bounds what mending them could save. */
final class Scales {
    static final Set<Cause> STALLS = EnumSet.complementOf(EnumSet.of(Cause.ISSUING, Cause.START, Cause.DRAINING));

    /** The use from which a unit counts as what the kernel is bound by. */
    static final double FULL = 0.75;

    private static final double QUEUEING = 0.1;
    private static final int GROUPS_NAMED = 2;

    final KernelRun run;
    private final long least;
    private final Work work;
    private final Map<Executed, List<Holdup>> holdups = new HashMap<>();
    private final boolean hasLateWaves;

    Scales(KernelRun run, long least) {
        this.run = run;
        this.least = least;
        this.work = Work.of(run.instructions());
        long held = 0;
        for (Holdup holdup : run.holdups()) {
            holdups.computeIfAbsent(holdup.at(), _ -> new ArrayList<>()).add(holdup);
            held += holdup.cycles();
        }
        this.hasLateWaves = held > 0 && 4 * run.waves().heldUpByHabit() >= 3 * held;
    }

    /** Whether barriers wait for the same waves each time. Then those waves are the finding, not what they do. */
    boolean hasLateWaves() {
        return hasLateWaves;
    }

    boolean matters(long exposed) {
        return exposed >= least;
    }

    Loss loss(Collection<Executed> instructions, Cause cause) {
        return loss(instructions, EnumSet.of(cause));
    }

    Loss loss(Collection<Executed> instructions, Set<Cause> causes) {
        Map<Executed, Long> own = new HashMap<>();
        List<Executed> at = new ArrayList<>();
        long cycles = 0;
        long held = 0;
        double exposed = 0;
        for (Executed instruction : instructions) {
            long sum = 0;
            for (Cause cause : causes) {
                sum += instruction.cycles().total(cause);
                exposed += instruction.cycles().exposed(cause);
            }
            if (sum == 0) continue;
            cycles += sum;
            own.put(instruction, sum);
            at.add(instruction);
            for (Holdup holdup : holdups.getOrDefault(instruction, List.of())) {
                if (!causes.contains(holdup.cause())) continue;
                held += holdup.cycles();
                if (!hasLateWaves && holdup.cause() != Cause.ISSUING) exposed += exposed(holdup);
            }
        }
        at.sort(Comparator.comparing(own::get, Comparator.reverseOrder()));
        return new Loss(at, cycles, held, (long) exposed);
    }

    /** A barrier's exposed cycles are shared out evenly. */
    static double exposed(Holdup holdup) {
        Cycles barrier = holdup.barrier().cycles();
        return (double) holdup.cycles() * barrier.exposed(Cause.BARRIER) / Math.max(barrier.total(Cause.BARRIER), 1);
    }

    /** The bound for a mend after which these instructions no longer stall or wait at all. */
    long boundOfStalls(Collection<Executed> instructions) {
        return bound(loss(instructions, STALLS));
    }

    long bound(Loss loss) {
        return capped(withBarriers(loss));
    }

    /** A loss and the barrier cycles that follow from it, which the waves that are not traced may cause as well. */
    long withBarriers(Loss loss) {
        long unseen = 0;
        for (Region region : loss.at().stream().map(Executed::region).distinct().toList()) {
            for (Executed instruction : region.own()) unseen += instruction.unseenCycles();
        }
        return loss.cycles() + loss.held() + Math.min(unseen, loss.cycles());
    }

    /** No mend that keeps the arithmetic makes a SIMD faster than its busiest ALU. */
    long capped(long cycles) {
        return Math.min(cappedBy(Unit.MATRIX, cycles), cappedBy(Unit.VALU, cycles));
    }

    long cappedBy(Unit unit, long cycles) {
        double use = work.use(unit, run.presence());
        // A use of all of the time is cut off there, and means that the table's figures may not hold.
        return Math.min(cycles, (long) Math.ceil(run.cycles().total() * (use >= 1 ? 1 : 1 - use)));
    }

    /** Whether the table says that a memory pipe is nearly always busy, and the trace shows instructions queueing. */
    boolean isFull(Unit pipe) {
        long queueing = run.cycles().total(pipe == Unit.LDS ? Cause.LDS_BUSY : Cause.MEMORY_BUSY);
        return work.use(pipe, run.presence()) >= FULL
                && queueing >= QUEUEING * run.cycles().total();
    }

    /** Names the largest groups, with their shares unless one has all the cycles. */
    <T> String leading(List<Group<T>> groups, Function<Group<T>, String> name) {
        long all = groups.stream().mapToLong(Group::cycles).sum();
        long first = groups.getFirst().cycles();
        if (100 * first >= 99 * all) return name.apply(groups.getFirst());
        List<Group<T>> named = groups.stream()
                .filter(group -> 5 * group.cycles() >= first)
                .limit(GROUPS_NAMED)
                .toList();
        boolean isAll = named.stream().mapToLong(Group::cycles).sum() == all;
        return named.stream()
                .map(group -> name.apply(group) + " with " + share(group.cycles()))
                .collect(Collectors.joining(isAll ? " and " : ", ", "", isAll ? "" : " and others"));
    }

    /** Such as "12.5%". */
    String share(long cycles) {
        return Texts.percent(cycles, run.cycles().total());
    }

    /** Such as "12.5% of all cycles (and 3.1% more of other waves at barriers)". */
    String cost(Loss loss) {
        boolean holds = 10 * loss.held() >= loss.cycles();
        return share(loss.cycles()) + " of all cycles"
                + (holds ? " (and " + share(loss.held()) + " more of other waves at barriers)" : "");
    }
}
