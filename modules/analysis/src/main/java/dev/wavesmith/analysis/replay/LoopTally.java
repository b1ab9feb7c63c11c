package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.CodeLoop;
import dev.wavesmith.base.Distribution;
import org.jspecify.annotations.Nullable;

/** The running sums of one loop. */
final class LoopTally {
    final int number;
    final CodeLoop loop;
    final @Nullable LoopTally parent;
    final Distribution trips = new Distribution();
    final Distribution iterations = new Distribution();
    final Presence presence = new Presence();

    LoopTally(int number, CodeLoop loop, @Nullable LoopTally parent) {
        this.number = number;
        this.loop = loop;
        this.parent = parent;
    }

    void add(LoopTally other) {
        trips.add(other.trips);
        iterations.add(other.iterations);
        presence.add(other.presence);
    }
}
