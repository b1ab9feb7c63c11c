package dev.wavesmith.analysis.dump;

import dev.wavesmith.base.Table;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.Wave;

/** Starts and ends a dump's rows with the cells that say which trace or wave they are of. */
final class Rows {
    /** Which columns there are besides those of the kind. */
    enum Shape {
        PLAIN,
        DISPATCH_LAST,
        /** See {@link DumpKind#relationColumns}. */
        RELATION
    }

    private final Table table;
    private final Shape shape;
    private int engine;
    private long dispatch;
    private long earlierWaves;

    Rows(Table table, Shape shape) {
        this.table = table;
        this.shape = shape;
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
        return start().add(engine);
    }

    Table ofWave(Wave wave) {
        return start().add(earlierWaves + wave.number());
    }

    void end(Table row) {
        if (shape == Shape.DISPATCH_LAST) row.add(dispatch);
        row.endRow();
    }

    boolean isRelation() {
        return shape == Shape.RELATION;
    }

    private Table start() {
        return isRelation() ? table.add(dispatch) : table;
    }
}
