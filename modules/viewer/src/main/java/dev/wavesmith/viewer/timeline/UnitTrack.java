package dev.wavesmith.viewer.timeline;

import java.util.List;

/** When the waves of one SIMD kept a unit busy. */
record UnitTrack(List<Lane> lanes, Activity unit) implements Track {
    /** An instruction that issued this long before a window may still be busy in it. */
    private static final long LOOK_BACK = 256;

    @Override
    public Slice slice(Window window) {
        long records = 0;
        for (Lane lane : lanes) records += lane.cursorAt(window.end()).index - lane.cursorAt(window.start()).index;
        return window.showsInstructions(records) ? instructions(window) : shares(window);
    }

    private Slice instructions(Window window) {
        InstructionList list = new InstructionList();
        for (Lane lane : lanes) {
            for (Lane.Cursor cursor = lane.cursorAt(window.start() - LOOK_BACK); ; cursor.next()) {
                Ops.Op op = lane.ops().get(cursor.op);
                long issue = cursor.time + cursor.stall;
                long cycles = Sums.unitCycles(op, cursor.stall, cursor.duration);
                if (op.active() == unit.ordinal() && issue < window.end() && issue + cycles > window.start())
                    list.add(issue, 0, cycles, lane.ops(), cursor.op, cursor.wave());
                if (cursor.nextTime() >= window.end()) break;
            }
        }
        return list.slice(window.start());
    }

    private Slice shares(Window window) {
        long[] issued = new long[Window.COLUMNS];
        for (Lane lane : lanes) {
            Sums[] edges = lane.sumsAcross(window);
            for (int column = 0; column < issued.length; column++)
                issued[column] += edges[column + 1].busy(unit) - edges[column].busy(unit);
        }
        byte[] shares = new byte[Window.COLUMNS];
        long carried = 0;
        for (int column = 0; column < shares.length; column++) {
            // An instruction counts in the column where it issues, and what does not fit there runs on in the next.
            long busy = Math.min(carried + issued[column], window.columnWidth());
            carried = Math.min(carried + issued[column] - busy, LOOK_BACK);
            shares[column] = window.share((double) busy);
        }
        return new Slice.Shares("shares", false, new long[] {unit.ordinal()}, shares);
    }
}
