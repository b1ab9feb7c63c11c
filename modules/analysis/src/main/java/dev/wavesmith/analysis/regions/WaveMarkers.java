package dev.wavesmith.analysis.regions;

import dev.wavesmith.analysis.regions.MarkerListener.MarkedWave;
import dev.wavesmith.markers.MarkerWord;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one wave's words: takes the payloads out, and opens and closes regions as the markers say. */
final class WaveMarkers {
    static final int DEEPEST = 256;
    /** Holds what follows a loss of packets, since the regions that were open then are not known. */
    private static final String AFTER_LOSS = "(after a loss)";

    /** An open region. Frames are used again, so that a marker makes no object. */
    private static final class Frame {
        RegionTally region;
        StackNode stack;
        long start;
        long inner;

        Frame(RegionTally region, StackNode stack) {
            this.region = region;
            this.stack = stack;
        }
    }

    private final KernelRegions kernel;
    private final @Nullable TraceDelay delay;
    private final @Nullable Timeline timeline;
    private final MarkedWave wave;
    private final MarkerListener listener;
    private final List<Frame> frames = new ArrayList<>(0);
    private int depth;
    private long tooDeep;
    private long inRegions;
    private long now;
    private long records;
    private boolean lossy;
    private boolean outOfStep;

    private KernelRegions.@Nullable Entry awaitingPayload;
    private int[] payload = new int[0];
    private int payloadSize;
    private long[] scratch = new long[0];

    WaveMarkers(
            KernelRegions kernel,
            MarkedWave wave,
            @Nullable TraceDelay delay,
            @Nullable Timeline timeline,
            MarkerListener listener) {
        this.kernel = kernel;
        this.wave = wave;
        this.listener = listener;
        this.now = wave.begin();
        this.delay = delay;
        this.timeline = timeline;
        if (timeline != null) timeline.change(now - 1, kernel.root);
    }

    void accept(long time, int word, boolean shortForm) {
        records++;
        // A payload is never in the short form, so such a word shows where the markers are again.
        outOfStep &= !shortForm;
        if (outOfStep) kernel.note(Irregularity.SKIPPED, 1);
        else if (awaitingPayload == null) marker(time, word, shortForm);
        else if (shortForm) payloadIsShort(time, word);
        else payloadWord(awaitingPayload, word);
    }

    void losePackets(long time) {
        // A wave that has written nothing yet may have lost its first markers.
        lossy = true;
        outOfStep = kernel.hasPayloads;
        dropPayload();
        discardOpenRegions(Irregularity.LOST);
        now = Math.max(now, time);
        if (records > 0) moved();
    }

    void end(long time) {
        now = Math.max(now, time);
        // After a loss, this may be the start of the slot's next wave.
        if (lossy) discardOpenRegions(Irregularity.LOST);
        kernel.note(Irregularity.UNCLOSED, depth);
        while (depth > 0) close();
        finish();
    }

    /** The trace has ended before the wave. */
    void cutOff() {
        discardOpenRegions(Irregularity.CUT_OFF);
        finish();
    }

    private void finish() {
        dropPayload();
        if (records == 0) return;
        kernel.waves++;
        kernel.records += records;
        kernel.cycles += now - wave.begin();
        kernel.root.self += now - wave.begin() - inRegions;
    }

    private void marker(long time, int packed, boolean shortForm) {
        int word = packed;
        if (delay != null && !shortForm && kernel.funcmap.carriesClock(packed)) {
            word = kernel.funcmap.clock().strip(packed);
            time = delay.issueTime(time, packed);
        }
        now = Math.max(now, time);
        if (MarkerWord.exits(word)) exit();
        if (MarkerWord.id(word) == 0 || (MarkerWord.exits(word) && !MarkerWord.enters(word))) return;
        KernelRegions.Entry entry = kernel.entry(MarkerWord.id(word));
        if (!entry.named && !kernel.funcmap.markers().isEmpty()) kernel.note(Irregularity.UNNAMED, 1);
        if (MarkerWord.enters(word)) enter(kernel.region(entry));
        else listener.point(wave, entry.marker.name(), now);
        if (entry.marker.payloadWords() > 0) awaitPayload(entry);
        else if (!MarkerWord.enters(word)) kernel.point(entry).addPass(payload, 0);
    }

    private void enter(RegionTally region) {
        if (depth == DEEPEST) {
            tooDeep++;
            kernel.note(Irregularity.TOO_DEEP, 1);
            return;
        }
        StackNode stack = kernel.push(top(), region);
        if (depth == frames.size()) frames.add(new Frame(region, stack));
        Frame frame = frames.get(depth++);
        frame.region = region;
        frame.stack = stack;
        frame.start = now;
        frame.inner = 0;
        moved();
    }

    private void exit() {
        if (tooDeep > 0) {
            tooDeep--;
        } else if (depth > 0) {
            close();
            moved();
        } else if (!lossy) {
            kernel.note(Irregularity.STRAY_EXIT, 1);
        }
    }

    private void close() {
        Frame frame = frames.get(--depth);
        long cycles = now - frame.start;
        listener.region(wave, depth, frame.region.name(), frame.start, now);
        frame.region.addRun(cycles, cycles - frame.inner);
        frame.stack.self += cycles - frame.inner;
        if (depth > 0) frames.get(depth - 1).inner += cycles;
        else inRegions += cycles;
    }

    /** The regions that were completed inside them still count. */
    private void discardOpenRegions(Irregularity why) {
        kernel.note(why, depth);
        while (depth > 0) inRegions += frames.get(--depth).inner;
        tooDeep = 0;
    }

    private StackNode top() {
        if (depth > 0) return frames.get(depth - 1).stack;
        return lossy ? kernel.root.child(AFTER_LOSS) : kernel.root;
    }

    private void moved() {
        if (timeline != null) timeline.change(now, top());
    }

    private void awaitPayload(KernelRegions.Entry entry) {
        awaitingPayload = entry;
        payloadSize = 0;
        if (payload.length < entry.marker.payloadWords()) payload = new int[entry.marker.payloadWords()];
        if (entry.access != null && scratch.length == 0) scratch = new long[Long.SIZE];
    }

    private void payloadWord(KernelRegions.Entry entry, int word) {
        payload[payloadSize++] = word;
        if (payloadSize < entry.marker.payloadWords()) return;
        awaitingPayload = null;
        if (entry.access != null) entry.access.addRun(payload, scratch);
        else kernel.point(entry).addPass(payload, payloadSize);
    }

    /** This can only be the next marker, so words are missing. */
    private void payloadIsShort(long time, int word) {
        dropPayload();
        marker(time, word, true);
    }

    private void dropPayload() {
        if (awaitingPayload != null) kernel.note(Irregularity.SHORT_PAYLOAD, 1);
        awaitingPayload = null;
    }
}
