package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.Footprint.Presence;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.wave.Anchors;
import dev.wavesmith.sqtt.wave.WavePart;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives one wave's records their addresses, by walking its code from the entry point. Each record must be of a
 * category that the next instruction can have, and a branch's record says which way it went.
 *
 * <p>Where code and trace disagree, a small repair is tried and kept only if the following records bear it out.
 * Otherwise the wave has lost its place, and its records have no address until the trace gives one or
 * {@link PlaceFinder} does. Nothing is learnt from one wave for the next, so no result depends on their order.
 */
final class Stitcher {
    /** What the waves of one trace share. */
    record Context(
            Family family, boolean omitsBarrierWaits, boolean keepsStates, TraceReport report, PlaceFinder finder) {}

    private static final int RECORDS_TO_CONFIRM = 8;
    private static final int MOST_SKIPPED = 16;
    private static final int LONGEST_PAUSE = 1 << 12;

    private final Context context;
    private final Wave wave;
    private final TracedKernel kernel;
    private final boolean launched;
    private final BarrierWaits barrierWaits;

    /** The instruction that is due, or null if the place is lost. */
    private @Nullable Site due;

    private boolean begun;
    /** The end of the last record of the part before. */
    private long earlierEnd;
    /** How many records pass before the next search for the place. It doubles with each failure. */
    private int pause = PlaceFinder.LEAST_RECORDS;

    Stitcher(Context context, Wave wave, boolean launched) {
        this.context = context;
        this.wave = wave;
        this.kernel = wave.kernel();
        this.launched = launched;
        this.earlierEnd = wave.begin();
        this.barrierWaits = new BarrierWaits(wave.begin());
    }

    /** Stitches a part's own records, and drops its preview of the next. */
    void stitch(WavePart part, LongFunction<@Nullable Site> siteAt) {
        Records records = part.records();
        int settled = part.settled();
        if (kernel.image() == null) {
            context.report.addMissingCode(wave.entry(), leaveUnresolved(records, 0, settled));
        } else if (settled > 0) {
            if (!begun && launched) due = kernel.entrySite();
            begun = true;
            context.finder.earn(settled);
            stitchBetweenAnchors(part, siteAt);
        }
        long end = settled == 0 ? earlierEnd : records.end(settled - 1);
        records.resize(settled);
        if (context.omitsBarrierWaits) barrierWaits.insertInto(records, earlierEnd, part.states(), context.keepsStates);
        earlierEnd = end;
    }

    private void stitchBetweenAnchors(WavePart part, LongFunction<@Nullable Site> siteAt) {
        Lookahead lookahead = new Lookahead(kernel, part.records());
        Anchors anchors = part.anchors();
        int index = 0;
        for (int anchor = 0; index < part.settled(); anchor++) {
            int limit = anchor < anchors.size()
                    ? Math.min(anchors.record(anchor), part.records().size())
                    : part.records().size();
            int end = Math.min(limit, part.settled());
            while (index < end) {
                index = followKnownWay(part.records(), index, end);
                if (index < end) index = step(part, lookahead, index, end, limit);
            }
            if (index == part.settled()) return;
            long pc = anchors.address(anchor);
            if (pc == Anchors.LOST) due = null;
            else if (pc != Anchors.UNKNOWN) due = siteAt.apply(pc);
            pause = PlaceFinder.LEAST_RECORDS;
        }
    }

    /** Nearly all records are stitched here. */
    private int followKnownWay(Records records, int from, int end) {
        Site site = due;
        if (site == null) return from;
        int index = from;
        for (; index < end; index++) {
            Site next = site.knownSuccessor(records.categoryCode(index));
            if (next == null) break;
            records.setSite(index, site.index());
            site = next;
        }
        due = site;
        return index;
    }

    /** Deals with a record that takes thought, and returns the next one to stitch. The path holds up to {@code limit}. */
    private int step(WavePart part, Lookahead lookahead, int index, int end, int limit) {
        Records records = part.records();
        int category = records.categoryCode(index);
        Site site = due;
        if (isNoInstruction(category)) {
            records.setSite(index, category);
            return index + 1;
        }
        if (site == null) return search(lookahead, index, end, limit);
        Presence presence = site.footprint().presence();
        boolean addsRecord = presence == Presence.BARRIER_WAIT && context.omitsBarrierWaits;
        boolean likely = presence != Presence.UNLIKELY && !addsRecord;
        if (site.footprint().isOptional() && !lookahead.madeRecord(site, index, limit, likely)) {
            if (addsRecord) barrierWaits.add(index, site);
            due = lookahead.skip(site);
            return index;
        }
        if (!site.footprint().accepts(category)) {
            repair(lookahead, site, index, end, limit);
            return index;
        }
        if (presence == Presence.SCALED_MFMA) addScaleLoad(part, index);
        records.setSite(index, site.index());
        due = kernel.after(site, category);
        return index + 1;
    }

    /** A scaled MFMA loads its scales in the tick before its token. That tick is added where the neighbours leave room. */
    private void addScaleLoad(WavePart part, int index) {
        Records records = part.records();
        long earliest = index == 0 ? earlierEnd : records.end(index - 1);
        WaveEnd waveEnd = part.end();
        long latest = index + 1 < records.size() ? records.time(index + 1) : waveEnd == null ? 0 : waveEnd.time();
        int tick = context.family.format().tick();
        long start = records.time(index);
        long end = records.end(index);
        if (start > earliest) {
            start -= tick;
            if (end < latest) end += tick;
        } else if (end + tick <= latest) {
            end += tick;
        }
        records.set(index, start, records.categoryCode(index), records.stall(index), end - start);
    }

    private void repair(Lookahead lookahead, Site site, int index, int end, int limit) {
        Records records = lookahead.records();
        int confirmed = Math.min(limit, index + RECORDS_TO_CONFIRM);
        // gfx9 may give the classes of two neighbours in the wrong order.
        if (context.family == Family.GFX9 && index + 1 < end) {
            records.swap(index, index + 1);
            if (lookahead.reach(site, index, confirmed) == confirmed) return;
            records.swap(index, index + 1);
        }
        // Some instructions left no record.
        due = site;
        for (int skipped = 0;
                skipped < MOST_SKIPPED && due != null && !due.line().kind().transfersControl();
                skipped++) {
            due = lookahead.skip(due);
            if (lookahead.reach(due, index, confirmed) == confirmed) return;
        }
        context.report.addMismatch(new TraceReport.Mismatch(kernel, site, records.category(index)));
        due = null;
    }

    private int search(Lookahead lookahead, int index, int end, int limit) {
        due = context.finder.find(lookahead, index, limit);
        if (due != null) return index;
        int next = Math.min(end, index + pause);
        pause = Math.min(2 * pause, LONGEST_PAUSE);
        context.report.add(Count.RECORDS_LOST, leaveUnresolved(lookahead.records(), index, next));
        return next;
    }

    /** Returns how many of the records are instructions. */
    private static int leaveUnresolved(Records records, int from, int to) {
        int instructions = 0;
        for (int index = from; index < to; index++) {
            int category = records.categoryCode(index);
            records.setSite(index, category);
            if (!isNoInstruction(category)) instructions++;
        }
        return instructions;
    }

    private static boolean isNoInstruction(int category) {
        return category == Category.NONE.code() || category == Category.CONTEXT.code();
    }
}
