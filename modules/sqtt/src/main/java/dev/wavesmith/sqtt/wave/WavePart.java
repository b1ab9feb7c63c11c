package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.WaveEnd;
import org.jspecify.annotations.Nullable;

/** A stretch of one wave on its way to the stitcher. Parts are used again. */
public final class WavePart {
    private final Records records = new Records();
    private final States states = new States();
    private final Anchors anchors = new Anchors();

    WaveStart start;
    int settled;
    int tokensBefore;

    @Nullable
    WaveEnd end;

    WavePart(WaveStart start) {
        this.start = start;
    }

    public WaveStart start() {
        return start;
    }

    /** The part's own records, followed by a preview of the next part's. */
    public Records records() {
        return records;
    }

    /** How many of the records are the part's own. */
    public int settled() {
        return settled;
    }

    public States states() {
        return states;
    }

    public Anchors anchors() {
        return anchors;
    }

    /** How the wave ended, if this is its last part. */
    public @Nullable WaveEnd end() {
        return end;
    }

    /** The part's place among its outbox's tokens. */
    public int tokensBefore() {
        return tokensBefore;
    }

    WavePart reuseFor(WaveStart wave) {
        start = wave;
        end = null;
        records.resize(0);
        states.truncate(0);
        anchors.clear();
        return this;
    }
}
