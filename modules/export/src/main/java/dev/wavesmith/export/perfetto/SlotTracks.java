package dev.wavesmith.export.perfetto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.perfetto.TraceWriter;
import dev.wavesmith.perfetto.Track;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveState;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The waves that follow each other in one slot, with their instructions beneath them, and their states. Slices must
 * nest, so an instruction's slice ends where the next one starts; its whole duration is among its arguments.
 */
final class SlotTracks {
    private static final byte[] STALL = "stall".getBytes(UTF_8);
    private static final byte[] DURATION = "duration".getBytes(UTF_8);
    private static final List<String> STATE_NAMES = Stream.of(WaveState.values())
            .map(state -> state.name().toLowerCase(Locale.ROOT))
            .toList();
    private static final long NONE = -1;

    final Tracks.Node node;

    private final TraceWriter writer;
    private final long waves;
    /** The time of the last event on each of the two tracks, which no later one may precede. */
    private long now;

    private long statesNow;
    private long statesUntil;
    /** When the instruction whose slice is open is over. */
    private long openUntil = NONE;

    SlotTracks(TraceWriter writer, Tracks.Node node) {
        this.writer = writer;
        this.node = node;
        this.waves = node.child("waves", 0, Track.Kind.EVENTS).id;
    }

    void begin(Wave wave) {
        statesUntil = wave.begin();
        writer.begin(
                advance(wave.begin()),
                waves,
                KernelFilter.shortName(wave.kernel().name()));
    }

    void add(Records records, SliceLabels labels) {
        for (int i = 0; i < records.size(); i++) {
            closeInstruction(records.time(i));
            SliceLabels.Label label = labels.of(records.site(i));
            label.annotate(writer);
            writer.annotate(STALL, records.stall(i)).annotate(DURATION, records.duration(i));
            writer.begin(advance(records.time(i)), waves, label.name());
            openUntil = Math.max(records.end(i), 0);
        }
    }

    void add(States states) {
        long track = node.child("states", 1, Track.Kind.EVENTS).id;
        for (int i = 0; i < states.size(); i++) {
            long begin = Math.max(statesUntil, statesNow);
            statesUntil += states.cycles(i);
            if (statesUntil <= begin) continue;
            statesNow = statesUntil;
            writer.begin(begin, track, STATE_NAMES.get(states.state(i).ordinal()));
            writer.end(statesNow, track);
        }
    }

    void end(long time) {
        closeInstruction(time);
        writer.end(advance(time), waves);
    }

    private void closeInstruction(long latest) {
        if (openUntil != NONE) writer.end(advance(Math.min(openUntil, latest)), waves);
        openUntil = NONE;
    }

    private long advance(long time) {
        now = Math.max(now, time);
        return now;
    }
}
