package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loops that one wave is in, outermost first. A caller's loops stay open while the wave is in another routine. */
final class LoopStack {
    private static final class Visit {
        final LoopTally tally;
        long trips;
        long iterationStart;

        /** Up to when the visit is in the loop's {@link Presence}. */
        long noted;

        Visit(LoopTally tally, long time) {
            this.tally = tally;
            this.noted = time;
        }
    }

    private final int simd;
    private final List<Visit> visits = new ArrayList<>();

    LoopStack(int simd) {
        this.simd = simd;
    }

    /** The wave has come to a header, or to an instruction of another loop than the one before. */
    void arrive(SiteTally at, Step step, long time) {
        while (!visits.isEmpty() && isLeftFor(visits.getLast().tally, step)) leave(time);
        enter(at.loop, time);
        if (!at.isHeader) return;
        Visit visit = visits.getLast();
        if (visit.trips++ > 0) visit.tally.iterations.add(time - visit.iterationStart);
        visit.iterationStart = time;
    }

    /** Notes the time in the open loops, so that no span comes much later than those that it overlaps. */
    void note(long time) {
        for (Visit visit : visits) note(visit, time);
    }

    void leaveAll(long time) {
        while (!visits.isEmpty()) leave(time);
    }

    private static boolean isLeftFor(LoopTally open, Step step) {
        boolean isSameRoutine = open.loop.header().routine().equals(step.routine());
        return isSameRoutine ? !open.loop.encloses(step.loop()) : step.routine().isEntry();
    }

    private void enter(@Nullable LoopTally loop, long time) {
        if (loop == null) return;
        for (int i = visits.size() - 1; i >= 0; i--) {
            if (!visits.get(i).tally.equals(loop)) continue;
            while (visits.size() > i + 1) leave(time);
            return;
        }
        enter(loop.parent, time);
        visits.add(new Visit(loop, time));
    }

    private void leave(long time) {
        Visit visit = visits.removeLast();
        note(visit, time);
        if (visit.trips > 0) visit.tally.trips.add(visit.trips);
    }

    private void note(Visit visit, long time) {
        visit.tally.presence.add(simd, visit.noted, time);
        visit.noted = time;
    }
}
