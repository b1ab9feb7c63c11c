package dev.wavesmith.analysis.replay;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;

/**
 * Charges the commonest records, as {@link WaveReplay} would: ordinary instructions that issue within one word of the
 * {@link Timeline}.
 */
final class ShortSteps {
    private static final int IMMED = Category.IMMED.code();

    private final KernelTally kernel;
    private final Timeline timeline;
    private final InFlight inFlight;
    private final long[] byCause;

    /** Where the wave's cursor is after {@link #read}. */
    long now;

    ShortSteps(KernelTally kernel, Timeline timeline, InFlight inFlight, long[] byCause) {
        this.kernel = kernel;
        this.timeline = timeline;
        this.inFlight = inFlight;
        this.byCause = byCause;
    }

    /** Reads on from a record while the wave stays in its zone and before {@code limit}; returns where it stopped. */
    int read(Records records, int from, int zone, long start, long limit) {
        long cursor = start;
        long[] page = timeline.page(cursor);
        long until = Math.min(limit, Timeline.lastWordOfPage(cursor));
        int i = from;
        for (int size = records.size(); i < size; i++) {
            SiteTally at = kernel.knownSite(records.site(i));
            long time = records.time(i);
            long end = time + records.duration(i);
            long idle = Math.max(time + records.stall(i) - cursor, 0);
            if (at.plainZone != zone || end > until || idle >= Long.SIZE || records.categoryCode(i) == IMMED) break;

            long next = Math.max(cursor + idle, end);
            at.hits++;
            at.shortIssuing += next - cursor - idle;
            if (idle > 0) charge(at, page, cursor, Math.max(time - cursor, 0), idle);
            if (at.queues.length > 0) inFlight.issue(at, time + records.stall(i));
            cursor = next;
        }
        now = cursor;
        return i;
    }

    /** Of the {@code idle} cycles before an instruction issues, the first {@code gap} pass before it is attempted. */
    private void charge(SiteTally at, long[] page, long cursor, long gap, long idle) {
        long gapBits = (1L << gap) - 1;
        long stallBits = ((1L << idle) - 1) & ~gapBits;
        long unused = ~Timeline.word(page, cursor, Timeline.WORK);
        long busy = Long.bitCount(Timeline.word(page, cursor, Timeline.VECTOR) & stallBits & at.vector);
        at.shortGaps += gap;
        at.shortGapsExposed += Long.bitCount(unused & gapBits);
        at.shortStalls += idle - gap - busy;
        at.shortStallsExposed += Long.bitCount(unused & stallBits);
        at.shortBusy += busy;
        byCause[at.gapCause] += gap;
        byCause[at.stallCause] += idle - gap - busy;
        byCause[at.busyCause] += busy;
    }
}
