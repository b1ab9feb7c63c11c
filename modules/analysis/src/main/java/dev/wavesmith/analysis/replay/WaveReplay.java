package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.replay.Traits.Role;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The second reading of a wave. A cursor moves from its launch to its end, and each step is charged to one cause. */
final class WaveReplay {
    private static final int IMMED = Category.IMMED.code();
    private static final int JUMP = Category.JUMP.code();
    private static final int MESSAGE = Category.MESSAGE.code();
    private static final long NEVER = Long.MAX_VALUE;

    /** The most that a taken branch adds to an immediate after it, whose record reaches back to the branch. */
    private static final int BRANCH_CYCLES = 16;

    final Wave wave;
    final WavePreview preview;
    private final KernelTally kernel;
    private final Timeline timeline;
    private final InFlight inFlight;
    private final LoopStack loops;
    private final boolean gfx9;
    private final ShortSteps shortSteps;
    private final long[] byCause = new long[Cause.ALL.size()];

    private long now;
    private @Nullable SiteTally previous;
    private boolean jumped;
    private boolean gapBelongsToPrevious;
    private int zone = SiteTally.NO_LOOP;

    /** From this time on, others wait for this wave at its next barrier. */
    private long awaitedFrom = NEVER;

    /** Whether the last barrier was held up by a wave that the trace lacks. */
    private boolean unseen;

    private long barriersMet;
    private long barriersLast;
    private long heldUp;

    WaveReplay(Wave wave, KernelTally kernel, Timeline timeline, Meetings meetings, InFlight inFlight) {
        this.wave = wave;
        this.preview = new WavePreview(wave, kernel, timeline, meetings);
        this.kernel = kernel;
        this.timeline = timeline;
        this.inFlight = inFlight;
        this.loops = new LoopStack(wave.simd());
        this.shortSteps = new ShortSteps(kernel, timeline, inFlight, byCause);
        this.gfx9 = kernel.generation() == Generation.GFX9;
        this.now = wave.begin();
    }

    InFlight inFlight() {
        return inFlight;
    }

    /** {@code endsWave} says that the last record is the wave's last, and that the trace holds its end. */
    void read(Records records, boolean endsWave) {
        long start = now;
        lookAhead();
        if (previous == null && awaitedFrom < now) hold(kernel.site(records.site(0)), Cause.START, awaitedFrom, now);
        for (int i = 0, size = records.size(); i < size; i = readShortSteps(records, i + 1))
            step(records, i, endsWave && i == size - 1);
        loops.note(now);
        kernel.presence.add(wave.simd(), start, now);
    }

    void end(WaveEnd end, long dispatch, int engine) {
        long start = now;
        charge(Objects.requireNonNull(previous), end.complete() ? Cause.DRAINING : Cause.IDLE, end.time());
        loops.leaveAll(now);
        kernel.presence.add(wave.simd(), start, now);
        kernel.waves.add(
                new WaveRun(
                        dispatch,
                        engine,
                        wave.number(),
                        wave.simd(),
                        wave.slot(),
                        wave.begin(),
                        now - wave.begin(),
                        new WaveRun.Causes(byCause, now - wave.begin()),
                        barriersMet,
                        barriersLast,
                        heldUp),
                end.complete());
    }

    private int readShortSteps(Records records, int from) {
        if (gapBelongsToPrevious) return from;
        int next = shortSteps.read(records, from, zone, now, awaitedFrom);
        if (next > from) previous = kernel.knownSite(records.site(next - 1));
        now = shortSteps.now;
        return next;
    }

    private void step(Records records, int i, boolean isLast) {
        SiteTally at = kernel.knownSite(records.site(i));
        Role role = at.traits.role();
        long time = records.time(i);
        int category = records.categoryCode(i);
        long end = time + records.duration(i);
        at.hits++;
        if (at.isHeader || at.zone != zone) move(at);
        if (time > now) gap(at, time);
        if (isLast && category == MESSAGE) charge(at, Cause.DRAINING, end);
        else if (role == Role.WORK && category != IMMED) work(at, time + records.stall(i), end);
        else immediate(at, category, end);
        previous = at;
        jumped = category == JUMP;
        gapBelongsToPrevious = jumped || role == Role.BARRIER || role == Role.SLEEP;
    }

    private void move(SiteTally at) {
        if (at.step != null) {
            loops.arrive(at, at.step, now);
        } else if (at.traits.role() == Role.TRAP) {
            return;
        } else {
            // The wave has lost its place, and with it the count of what is in flight.
            inFlight.clear();
            loops.leaveAll(now);
        }
        zone = at.zone;
    }

    private void work(SiteTally at, long issue, long end) {
        Traits traits = at.traits;
        if (issue > now) {
            long exposed = timeline.unused(now, issue);
            Cause busy = traits.busy();
            if (busy != null && timeline.vectorCycles > 0) charge(at, busy, now + timeline.vectorCycles, 0);
            if (traits.stall() == Cause.DEPENDENCY && issue - now > traits.interlock()) {
                // No result takes so long. An instruction cache miss can look like this.
                long due = Math.min(exposed, traits.interlock());
                charge(at, Cause.DEPENDENCY, now + traits.interlock(), due);
                charge(at, Cause.OTHER_STALL, issue, exposed - due);
            } else if (issue > now) {
                charge(at, traits.stall(), issue, exposed);
            }
        }
        if (end > now) charge(at, Cause.ISSUING, end, 0);
        if (at.queues.length > 0) inFlight.issue(at, issue);
    }

    /** An immediate's record reaches back to the instruction before it, and ends with its own turn. */
    private void immediate(SiteTally at, int category, long end) {
        Traits traits = at.traits;
        long turn = Math.max(now, end - traits.slot());
        switch (traits.role()) {
            case WORK, NOP -> {
                boolean followsBarrier = previous != null && previous.traits.role() == Role.BARRIER;
                if (followsBarrier && !WavePreview.prolongsBarrier(traits, category, gfx9))
                    charge(at, Cause.IDLE, turn);
                else if (turn > now) gap(at, turn);
            }
            case WAIT -> await(at, turn);
            case BARRIER -> meet(at, turn);
            case SLEEP -> charge(at, Cause.SLEEP, turn);
            case END -> charge(at, Cause.DRAINING, end);
            case TRAP -> charge(at, Cause.TRAP, end);
        }
        if (traits.role() == Role.NOP) charge(at, Cause.NOP, end);
        else if (end > now) charge(at, Cause.ISSUING, end, 0);
    }

    private void gap(SiteTally at, long to) {
        SiteTally before = previous;
        if (before == null) {
            charge(at, Cause.START, to);
        } else if (before.traits.role() == Role.BARRIER) {
            if (unseen) before.unseen += to - now;
            charge(before, Cause.BARRIER, to);
        } else if (before.traits.role() == Role.SLEEP) {
            charge(before, Cause.SLEEP, to);
        } else if (jumped) {
            charge(at, Cause.BRANCH, to);
        } else {
            charge(at, Cause.DEPENDENCY, Math.min(to, now + at.traits.interlock()));
            charge(at, Cause.IDLE, to);
        }
    }

    private void await(SiteTally at, long end) {
        if (jumped) charge(at, Cause.BRANCH, Math.min(end, now + BRANCH_CYCLES));
        if (inFlight.await(at)) {
            long exposed = timeline.unused(now, end);
            Cause cause = inFlight.cause(end);
            inFlight.blame(at, now, end - now, exposed);
            charge(at, cause, end, exposed);
        } else {
            charge(at, Cause.DEPENDENCY, Math.min(end, now + at.traits.interlock()));
            charge(at, at.traits.stall(), end);
        }
    }

    private void meet(SiteTally at, long end) {
        Meeting meeting = preview.takeMeeting();
        unseen = !meeting.isWhole();
        if (unseen) at.unseen += end - now;
        else if (meeting.hasCompany()) barriersMet++;
        if (meeting.waitedFor(wave.number())) barriersLast++;
        awaitedFrom = NEVER;
        charge(at, Cause.BARRIER, end);
        lookAhead();
    }

    private void lookAhead() {
        Meeting next = preview.ahead.peek();
        awaitedFrom = next != null && next.waitedFor(wave.number()) ? next.firstArrival() : NEVER;
    }

    private void charge(SiteTally at, Cause cause, long to) {
        if (to > now) charge(at, cause, to, timeline.unused(now, to));
    }

    private void charge(SiteTally at, Cause cause, long to, long exposed) {
        at.cycles.add(cause, to - now, exposed);
        byCause[cause.ordinal()] += to - now;
        if (to > awaitedFrom) hold(at, cause, now, to);
        now = to;
    }

    private void hold(SiteTally at, Cause cause, long from, long to) {
        heldUp += preview.ahead.element().hold(at, cause, from, to);
    }
}
