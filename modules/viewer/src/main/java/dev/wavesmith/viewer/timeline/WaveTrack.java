package dev.wavesmith.viewer.timeline;

import java.util.List;

/** What the waves in one slot did. */
record WaveTrack(Lane lane) implements Track {
    @Override
    public Slice slice(Window window) {
        Lane.Cursor cursor = lane.cursorAt(window.start() - 1);
        if (!window.showsInstructions(lane.cursorAt(window.end()).index - cursor.index)) {
            Slice.Shares shares = new StatesTrack(List.of(lane)).slice(window);
            return new Slice.Shares(shares.type(), false, shares.activities(), shares.shares());
        }
        InstructionList list = new InstructionList();
        for (long wave = cursor.wave(); ; cursor.next()) {
            if (cursor.op == Ops.BEGIN) wave = cursor.wave();
            list.add(cursor.time, cursor.stall, cursor.duration, lane.ops(), cursor.op, wave);
            if (cursor.nextTime() >= window.end()) return list.slice(window.start());
        }
    }
}
