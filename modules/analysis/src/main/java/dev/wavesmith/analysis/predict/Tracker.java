package dev.wavesmith.analysis.predict;

import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps one trace's waves of the wanted kernels, until it has so many records. */
final class Tracker implements TraceSink {
    final List<Track> tracks = new ArrayList<>();

    private final int engine;
    private final Predicate<TracedKernel> wanted;
    private final @Nullable Track[] living = new Track[Wave.PLACES];
    private long room;

    Tracker(int engine, Predicate<TracedKernel> wanted, long room) {
        this.wanted = wanted;
        this.engine = engine;
        this.room = room;
    }

    boolean isFull() {
        return room <= 0;
    }

    @Override
    public void waveBegan(Wave wave) {
        Track track = wave.kernel().image() != null && wanted.test(wave.kernel()) && !isFull()
                ? new Track(wave, engine)
                : null;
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
