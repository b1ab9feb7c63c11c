package dev.wavesmith.analysis.dump;

import dev.wavesmith.base.Table;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.Wave;

/** Starts and ends a dump's rows with the cells that say which trace or wave they are of. */
final class Rows {
    private final Table table;
    private final boolean namesDispatch;
    private int engine;
    private long dispatch;
    private long earlierWaves;

    Rows(Table table, boolean namesDispatch) {
        this.table = table;
        this.namesDispatch = namesDispatch;
    }

    Rows of(Trace trace) {
        engine = trace.engine();
        dispatch = trace.dispatch();
        return this;
    }

    /** Waves are numbered through the whole dump. */
    void traceEnded(long waves) {
        earlierWaves += waves;
    }

    int engine() {
        return engine;
    }

    Table ofEngine() {
        return table.add(engine);
    }

    Table ofWave(Wave wave) {
        return table.add(earlierWaves + wave.number());
    }

    void end(Table row) {
        if (namesDispatch) row.add(dispatch);
        row.endRow();
    }
}
