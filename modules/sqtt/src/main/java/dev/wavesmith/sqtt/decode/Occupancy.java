package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Bits;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.TokenFormat;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.ContextSwitch;
import dev.wavesmith.sqtt.wave.WavePlace;
import java.util.Arrays;

/** Follows the starts and ends of all waves on the shader engine, and remembers where each began. */
final class Occupancy {
    private static final int UNITS = 32;
    private static final int PLACES_PER_SLOT = 4 * UNITS;
    private static final byte EMPTY = 0;
    private static final byte RUNNING = 1;
    private static final byte SAVED = 2;

    private final TraceSink sink;
    private final TraceReport report;
    private final boolean wanted;
    private final boolean gfx9;
    private final ComputeRegisters registers;
    private final LoadMap loads;
    private final WavePlace started;
    private final WavePlace ended;
    private final Bits me;
    private final Bits pipe;
    private final Bits count;

    // By place. They grow with the highest slot in use, which is low in a short trace.
    private long[] entries = {};
    private byte[] states = {};
    private boolean lostPackets;

    Occupancy(TokenFormat format, ComputeRegisters registers, LoadMap loads, TraceSink sink, TraceReport report) {
        this.report = report;
        this.sink = sink;
        this.wanted = sink.wants().contains(RecordKind.OCCUPANCY);
        this.gfx9 = format.family() == Family.GFX9;
        this.registers = registers;
        this.loads = loads;
        this.started = new WavePlace(format, TokenType.WAVE_START);
        this.ended = new WavePlace(format, TokenType.WAVE_END);
        this.me = format.bits(TokenType.WAVE_START, Field.ME);
        this.pipe = format.bits(TokenType.WAVE_START, Field.PIPE);
        this.count = format.bits(TokenType.WAVE_START, Field.COUNT);
    }

    void start(long word, long time) {
        int cu = started.cu(word);
        int simd = started.simd(word);
        int slot = started.slot(word);
        int place = place(cu, simd, slot);
        ContextSwitch step = gfx9 ? ContextSwitch.NONE : ContextSwitch.of(count.of(word));
        if (step == ContextSwitch.NONE) {
            // The end of the slot's last wave was lost.
            if (states[place] == RUNNING) send(time - 1, cu, simd, slot, false, entries[place]);
            entries[place] = registers.entry(RegisterWrite.queue(me.of(word), pipe.of(word)));
            report.countLaunch(cu, simd);
        }
        if (step == ContextSwitch.NONE || (step == ContextSwitch.RESTORE && states[place] != RUNNING)) {
            states[place] = RUNNING;
            send(time, cu, simd, slot, true, entries[place]);
        } else if (step == ContextSwitch.SAVE && states[place] == RUNNING) {
            states[place] = SAVED;
            send(time, cu, simd, slot, false, entries[place]);
        }
    }

    void end(long word, long time) {
        int cu = ended.cu(word);
        int simd = ended.simd(word);
        int slot = ended.slot(word);
        int place = place(cu, simd, slot);
        if (states[place] == RUNNING) {
            send(time, cu, simd, slot, false, entries[place]);
        } else if (states[place] == EMPTY && !lostPackets) {
            send(0, cu, simd, slot, true, 0);
            send(time, cu, simd, slot, false, 0);
        }
        states[place] = EMPTY;
    }

    /** From now on, a wave that ends without having started may have started at any time. */
    void losePackets() {
        lostPackets = true;
    }

    /** After a loss, a wave that seems to be running may only have lost its end. */
    void finish() {
        for (byte state : states) {
            if (state == RUNNING && !lostPackets) report.add(TraceReport.Count.OPEN_WAVES, 1);
        }
    }

    boolean hasLostPackets() {
        return lostPackets;
    }

    /** Where the latest wave in this slot started, or 0. */
    long entry(int cu, int simd, int slot) {
        int place = place(cu, simd, slot);
        return entries[place];
    }

    private void send(long time, int cu, int simd, int slot, boolean start, long entry) {
        if (wanted) sink.occupancy(time, cu, simd, slot, start, loads.resolve(entry));
    }

    /** The index of a place, for which it makes room. */
    private int place(int cu, int simd, int slot) {
        if (slot * PLACES_PER_SLOT >= states.length) {
            states = Arrays.copyOf(states, 2 * (slot + 1) * PLACES_PER_SLOT);
            entries = Arrays.copyOf(entries, states.length);
        }
        int arrayAndUnit = (cu >> WavePlace.ARRAY_SHIFT) * 16 + (cu & 0xF);
        return slot * PLACES_PER_SLOT + simd * UNITS + arrayAndUnit;
    }
}
