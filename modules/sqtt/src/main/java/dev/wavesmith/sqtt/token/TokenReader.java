package dev.wavesmith.sqtt.token;

import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.Set;

/** Reads tokens and gives each its time in shader cycles, one by one or in batches. */
public final class TokenReader {
    /** Room at the end of a batch for the rest of a cycle's tokens. */
    private static final int CYCLE_ROOM = 64;

    private final Header header;
    private final TokenFormat format;
    private final Set<TokenType> kept;
    private final Steps steps;
    private final Timestamps timestamps;
    private final BitWindow bits;
    private final Gfx9Clock gfx9Clock;

    private Layout layout;
    private long word;
    private long time;
    private long start;
    private long position;

    public TokenReader(MemorySegment trace) {
        this(trace, EnumSet.allOf(TokenType.class));
    }

    /** A reader whose batches hold only the {@code kept} types. */
    public TokenReader(MemorySegment trace, Set<TokenType> kept) {
        this.header = Header.read(trace);
        this.format = header.family().format();
        this.kept = kept;
        this.steps = Steps.of(header.family(), kept);
        this.timestamps = new Timestamps(format);
        this.bits = new BitWindow(trace);
        this.gfx9Clock = new Gfx9Clock(format, trace);
        this.layout = format.layout(TokenType.HEADER);
        this.word = header.word();
        this.position = Header.BYTES * Byte.SIZE;
    }

    public Header header() {
        return header;
    }

    /** Moves to the next token after the header. Returns false when no whole one is left. */
    public boolean next() {
        Layout found = format.layoutAt(bits.at(position));
        long end = format.end(found, bits, position);
        if (end > bits.size()) return false;
        layout = found;
        start = position;
        position = end;
        word = bits.at(start + found.bitsBeforeWord());
        if (header.family() == Family.GFX9) time = gfx9Clock.advance(time, found, word, start);
        else time += found.type() == TokenType.TIMESTAMP ? timestamps.step(word) : format.delta(found, word);
        return true;
    }

    public Layout layout() {
        return layout;
    }

    public TokenType type() {
        return layout.type();
    }

    public long time() {
        return time;
    }

    public long get(Field field) {
        return layout.bits(field).longOf(word);
    }

    /** Where the token starts, in bits from the start of the trace. */
    public long bitOffset() {
        return start;
    }

    public long bytesRead() {
        return position / Byte.SIZE;
    }

    /** After the last token: whether the trace ends inside another. */
    public boolean isCutOff() {
        return position < bits.size() && (header.family() == Family.GFX9 || bits.at(position) != 0);
    }

    /** Replaces the batch's tokens with the next ones, ending with a whole cycle. Returns false if none follow. */
    public boolean fill(TokenBatch batch) {
        batch.clear();
        int enough = batch.capacity() - CYCLE_ROOM;
        while (true) {
            readCommonTokens(batch, enough);
            if (batch.size == batch.capacity() || (batch.size >= enough && nextStartsCycle())) return true;
            if (steps.learn(bits.at(position))) continue;
            if (!next()) return false;
            if (kept.contains(type())) batch.add(type(), time, word);
        }
    }

    private boolean nextStartsCycle() {
        long next = bits.at(position);
        return format.delta(format.layoutAt(next), next) > 0;
    }

    /** Reads up to a special token, a step that is not known yet, or the window's end. Nearly all passes through here. */
    private void readCommonTokens(TokenBatch batch, int enough) {
        int first = bits.moveTo(position);
        // No kept token is shorter than a byte, so one bound serves for the window and for the batch.
        int end = Math.min(bits.safeEnd(), first + (enough - batch.size) * Byte.SIZE);
        position += steps.walk(bits.bytes(), first, end, time, batch) - first;
        time = batch.lastTime;
    }
}
