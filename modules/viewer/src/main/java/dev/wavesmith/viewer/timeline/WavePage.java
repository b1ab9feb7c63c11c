package dev.wavesmith.viewer.timeline;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Tally;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One wave: what each instruction cost it, and a page of its records.
 *
 * @param place where it ran
 * @param pageStarts the time of each page's first record
 * @param costs for the whole wave, of the instructions that it ran
 */
public record WavePage(
        String place, long begin, long end, List<Long> pageStarts, List<RowCost> costs, Slice.Instructions records) {
    static final int PAGE_RECORDS = 1 << 15;

    /** {@code earlierHits} counts the runs of the instruction before this page. */
    public record RowCost(int row, Cost cost, long earlierHits) {}

    static Optional<WavePage> read(Lane lane, long firstRecord, int page, String place) {
        Lane.Cursor cursor = lane.cursorAtRecord(firstRecord);
        long begin = cursor.time;
        long wave = cursor.wave();
        Ops ops = lane.ops();
        cursor.next();
        TracedKernel kernel = ops.get(cursor.op).kernel();
        InstructionList list = new InstructionList();
        List<Long> pageStarts = new ArrayList<>();
        List<RowCost> costs = new ArrayList<>();
        if (kernel != null) {
            Tally tally = new Tally(kernel);
            long[] earlierHits = new long[kernel.siteLimit()];
            Records records = new Records();
            for (long busyUntil = begin; cursor.op != Ops.END; busyUntil = tally.add(records, busyUntil)) {
                boolean wanted = pageStarts.size() == page;
                if (wanted && page > 0)
                    Arrays.setAll(earlierHits, site -> tally.cost(site).hits());
                pageStarts.add(cursor.time);
                for (records.resize(0); cursor.op != Ops.END && records.size() < PAGE_RECORDS; cursor.next()) {
                    records.add(cursor.time, 0, cursor.stall, cursor.duration);
                    records.setSite(records.size() - 1, ops.get(cursor.op).site());
                    if (wanted) list.add(cursor.time, cursor.stall, cursor.duration, ops, cursor.op, wave);
                }
            }
            for (int op = 0; op < ops.count(); op++) {
                int site = ops.get(op).site();
                if (kernel.equals(ops.get(op).kernel()) && tally.cost(site).hits() > 0)
                    costs.add(new RowCost(ops.row(op), tally.cost(site), earlierHits[site]));
            }
        }
        if (page >= Math.max(pageStarts.size(), 1)) return Optional.empty();
        return Optional.of(new WavePage(place, begin, cursor.time, pageStarts, costs, list.slice(0)));
    }
}
