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

/** Follows the starts and ends of all waves on the shader engine, and remembers where each began. */
final class Occupancy {
    private static final int PLACES = 1 << 12;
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

    private final long[] entries = new long[PLACES];
    private final byte[] states = new byte[PLACES];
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
        int place = place(started.cu(word), started.simd(word), started.slot(word));
        ContextSwitch step = gfx9 ? ContextSwitch.NONE : ContextSwitch.of(count.of(word));
        if (step == ContextSwitch.NONE) {
            // The end of the slot's last wave was lost.
            if (states[place] == RUNNING) send(started, word, time - 1, false, entries[place]);
            entries[place] = registers.entry(RegisterWrite.queue(me.of(word), pipe.of(word)));
            report.countLaunch(started.cu(word), started.simd(word));
        }
        if (step == ContextSwitch.NONE || (step == ContextSwitch.RESTORE && states[place] != RUNNING)) {
            states[place] = RUNNING;
            send(started, word, time, true, entries[place]);
        } else if (step == ContextSwitch.SAVE && states[place] == RUNNING) {
            states[place] = SAVED;
            send(started, word, time, false, entries[place]);
        }
    }

    void end(long word, long time) {
        int place = place(ended.cu(word), ended.simd(word), ended.slot(word));
        if (states[place] == RUNNING) {
            send(ended, word, time, false, entries[place]);
        } else if (states[place] == EMPTY && !lostPackets) {
            send(ended, word, 0, true, 0);
            send(ended, word, time, false, 0);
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
        return entries[place(cu, simd, slot)];
    }

    private void send(WavePlace at, long word, long time, boolean start, long entry) {
        if (wanted) sink.occupancy(time, at.cu(word), at.simd(word), at.slot(word), start, loads.resolve(entry));
    }

    private static int place(int cu, int simd, int slot) {
        int arrayAndUnit = (cu >> WavePlace.ARRAY_SHIFT) * 16 + (cu & 0xF);
        return (arrayAndUnit * 4 + simd) * 32 + slot;
    }
}
