package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.TraceSink;

/** Pairs of shader time and the realtime clock. gfx9 has no token for them, and the tool writes them to USERDATA3. */
final class RealtimeSamples {
    /** The clock's low and high words follow, then its low word again as read at the moment of the write. */
    private static final int FULL_STAMP = 5;
    /** Only that last word follows. */
    private static final int LOW_STAMP = 7;

    private final TraceSink sink;
    private final boolean mergesTwins;

    private int wordsLeft;
    private boolean inStamp;
    private long high;
    private long low;

    private boolean holding;
    private long heldTime;
    private long heldClock;

    /** With {@code mergesTwins}, two samples between which one of the clocks stood still become their mean. */
    RealtimeSamples(TraceSink sink, boolean mergesTwins) {
        this.sink = sink;
        this.mergesTwins = mergesTwins;
    }

    void sample(long time, long clock) {
        if (holding && mergesTwins && (heldClock >= clock || heldTime >= time)) {
            heldTime = (heldTime + time) / 2;
            heldClock = (heldClock + clock) / 2;
            return;
        }
        finish();
        holding = true;
        heldTime = time;
        heldClock = clock;
    }

    void userData(long time, int data) {
        long word = Integer.toUnsignedLong(data);
        if (wordsLeft == 0) {
            int opcode = UserData.OPCODE.of(word);
            inStamp = opcode == FULL_STAMP || opcode == LOW_STAMP;
            wordsLeft = UserData.VALUE.of(word);
            if (inStamp && wordsLeft == 0) wordsLeft = opcode == FULL_STAMP ? 3 : 1;
            return;
        }
        wordsLeft--;
        if (!inStamp) return;
        if (wordsLeft == 2) low = word;
        if (wordsLeft == 1) high = word;
        if (wordsLeft == 0) {
            if (word < low) high++;
            low = word;
            sample(time, high << Integer.SIZE | low);
        }
    }

    void finish() {
        if (holding) sink.realtime(heldTime, heldClock);
        holding = false;
    }
}
