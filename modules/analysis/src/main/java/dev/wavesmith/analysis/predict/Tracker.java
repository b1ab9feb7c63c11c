package dev.wavesmith.analysis.predict;

import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the waves of one trace that have code, until it has so many records. */
final class Tracker implements TraceSink {
    final List<Track> tracks = new ArrayList<>();

    private final int engine;
    private final @Nullable Track[] living = new Track[Wave.PLACES];
    private long room;

    Tracker(int engine, long room) {
        this.engine = engine;
        this.room = room;
    }

    boolean isFull() {
        return room <= 0;
    }

    @Override
    public void waveBegan(Wave wave) {
        Track track = isFull() || wave.kernel().image() == null ? null : new Track(wave, engine);
        living[wave.place()] = track;
        if (track != null) tracks.add(track);
    }

    @Override
    public void instructions(Wave wave, Records records) {
        Track track = living[wave.place()];
        if (track == null) return;
        if (isFull()) track.stop();
        track.add(records);
        room -= records.size();
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        Track track = living[wave.place()];
        if (track != null) track.end(end);
    }
}
