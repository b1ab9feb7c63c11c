package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.code.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a lost wave's place again: the one instruction of its kernel from which the following records all fit. Its
 * work is rationed by the records that have gone by, so that a trace of noise still takes linear time.
 */
final class PlaceFinder {
    /** Fewer records than this fit in too many kernels by chance. */
    static final int LEAST_RECORDS = 16;

    private static final int MOST_RECORDS = 512;
    private static final int STEPS_PER_RECORD = 16;

    private long steps = 1 << 24;

    void earn(int records) {
        steps += (long) STEPS_PER_RECORD * records;
    }

    /** The site of record {@code index}, or null if no site or more than one fits the records up to {@code limit}. */
    @Nullable
    Site find(Lookahead lookahead, int index, int limit) {
        int end = Math.min(limit, index + MOST_RECORDS);
        if (end - index < LEAST_RECORDS || steps < 0) return null;
        List<Site> candidates = lookahead.kernel().reachable();
        Site found = null;
        for (Site site : candidates) {
            // What follows an optional instruction is a candidate itself.
            if (site.footprint().isOptional()) continue;
            int reach = lookahead.reach(site, index, end);
            steps -= 1 + reach - index;
            if (reach < end) continue;
            if (found != null) return null;
            found = site;
        }
        return found;
    }
}
