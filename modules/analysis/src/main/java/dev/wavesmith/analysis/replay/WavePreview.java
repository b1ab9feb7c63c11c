package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.replay.Traits.Role;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.Wave;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The first reading of a wave, which notes what other waves need to know: when it worked, and when it met them. */
final class WavePreview {
    private static final int IMMED = Category.IMMED.code();
    private static final int MESSAGE = Category.MESSAGE.code();

    /** One for each barrier that the second reading has yet to pass. */
    final ArrayDeque<Meeting> ahead = new ArrayDeque<>();

    private final long number;
    private final int simd;
    private final KernelTally kernel;
    private final Timeline timeline;
    private final Meetings meetings;
    private final boolean gfx9;
    private long until;
    private long matrixFree = Long.MIN_VALUE;
    private @Nullable SiteTally barrier;
    private long arrival;

    WavePreview(Wave wave, KernelTally kernel, Timeline timeline, Meetings meetings) {
        this.number = wave.number();
        this.simd = wave.simd();
        this.kernel = kernel;
        this.timeline = timeline;
        this.meetings = meetings;
        this.gfx9 = kernel.generation() == Generation.GFX9;
        this.until = wave.begin();
    }

    /** After gfx9 a barrier's own record may be short, and the waiting shows in a nop or a hint that follows it. */
    static boolean prolongsBarrier(Traits next, int category, boolean gfx9) {
        return !gfx9 && category == IMMED && (next.role() == Role.WORK || next.role() == Role.NOP);
    }

    void read(Records records) {
        for (int i = 0, size = records.size(); i < size; i++) {
            SiteTally at = kernel.site(records.site(i));
            Traits traits = at.traits;
            int category = records.categoryCode(i);
            long time = records.time(i);
            long end = time + records.duration(i);
            if (barrier != null) leave(barrier, prolongsBarrier(traits, category, gfx9) ? end - traits.slot() : time);
            if (traits.role() == Role.WORK && category != IMMED && category != MESSAGE) {
                timeline.mark(time + records.stall(i), end, at.vector);
                if (traits.matrixCycles() > 0) multiply(at, time + records.stall(i));
            } else if (traits.role() == Role.BARRIER) {
                barrier = at;
                arrival = Math.max(time, until);
            }
            until = Math.max(until, end);
        }
    }

    /** The meeting at the barrier that the second reading has come to. */
    Meeting takeMeeting() {
        if (ahead.isEmpty() && barrier != null) leave(barrier, until);
        Meeting meeting = ahead.remove();
        meetings.close(meeting);
        return meeting;
    }

    private void multiply(SiteTally at, long issue) {
        at.matrixHitsBySimd[simd]++;
        long start = Math.max(issue, matrixFree);
        matrixFree = start + at.traits.matrixCycles();
        timeline.mark(start, matrixFree, -1);
    }

    private void leave(SiteTally left, long next) {
        long release = Math.max(until, next);
        // On gfx9 the record itself ends with the release, which a later gap must not blur.
        Meeting meeting = meetings.at(kernel, gfx9 ? until : release, ahead.peekLast());
        meeting.join(number, left.site, arrival, release - left.traits.slot());
        ahead.add(meeting);
        barrier = null;
    }
}
