package dev.wavesmith.analysis.replay;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One unit's meetings that more waves may join, by the time of their release. */
final class Meetings {
    /** The SIMDs take turns, so one barrier's waves go on within this many cycles of each other. */
    private static final int TOLERANCE = 8;

    private final Map<Long, Meeting> open = new HashMap<>();

    /** The meeting that ended at about this time, but not {@code previous}, which the wave has attended already. */
    Meeting at(KernelTally kernel, long release, @Nullable Meeting previous) {
        for (int turn = 0; turn < 3; turn++) {
            Meeting meeting = open.get(release / TOLERANCE + (turn == 2 ? 1 : -turn));
            if (meeting != null
                    && Math.abs(meeting.release - release) <= TOLERANCE
                    && meeting.kernel.equals(kernel)
                    && !meeting.equals(previous)) return meeting;
        }
        Meeting meeting = new Meeting(kernel, release);
        open.put(release / TOLERANCE, meeting);
        return meeting;
    }

    void close(Meeting meeting) {
        open.remove(meeting.release / TOLERANCE, meeting);
    }
}
