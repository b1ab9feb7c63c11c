package dev.wavesmith.synth;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Waves that wait for each other at barriers. */
public final class Workgroup {
    private final List<LongConsumer> waiting = new ArrayList<>();
    private int living;
    private LongConsumer whenDone = _ -> {};

    Workgroup(int waves) {
        living = waves;
    }

    /** Gives {@code next} the time at which the last wave ends, so that it can start another workgroup. */
    public void then(LongConsumer next) {
        whenDone = next;
    }

    /** Calls come in the order of time, so the last wave to arrive gives the time at which all go on. */
    void arrive(long time, LongConsumer goOn) {
        waiting.add(goOn);
        releaseIfAllWait(time);
    }

    void leave(long time) {
        living--;
        if (living == 0) whenDone.accept(time);
        else releaseIfAllWait(time);
    }

    private void releaseIfAllWait(long time) {
        if (waiting.size() < living) return;
        List<LongConsumer> released = List.copyOf(waiting);
        waiting.clear();
        for (LongConsumer wave : released) wave.accept(time);
    }
}
