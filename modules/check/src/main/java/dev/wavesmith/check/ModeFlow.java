package dev.wavesmith.check;

import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.WaveMode;
import java.util.Arrays;

/** Works out the {@link WaveMode} at the start of each node, ahead of the waits that depend on it. */
final class ModeFlow extends Dataflow<WaveMode> {
    private final Paths paths;
    private final WaveMode[] atStarts;

    private ModeFlow(Paths paths) {
        super(paths);
        this.paths = paths;
        this.atStarts = new WaveMode[paths.graph().size()];
    }

    /** By node. Copy a mode before stepping it. */
    static WaveMode[] atStarts(Paths paths) {
        ModeFlow flow = new ModeFlow(paths);
        WaveMode first = flow.initial(0);
        if (first.canChange()) flow.solve();
        else Arrays.fill(flow.atStarts, first);
        return flow.atStarts;
    }

    @Override
    WaveMode initial(int root) {
        Kernel kernel = paths.kernel();
        WaveMode mode = new WaveMode(kernel.target().generation(), kernel.waveSize());
        if (root == 0 && paths.isCallable()) mode.afterUnknownCode();
        return mode;
    }

    @Override
    WaveMode copy(WaveMode mode) {
        return mode.copy();
    }

    @Override
    boolean join(WaveMode mode, WaveMode other) {
        return mode.join(other);
    }

    @Override
    void flowThrough(int node, WaveMode mode) {
        atStarts[node] = mode.copy();
        Instruction[] code = paths.code();
        for (int at = paths.start(node); at < paths.end(node); at++) {
            mode.read(code[at]);
            mode.write(code[at]);
        }
        if (paths.callsOut(node)) mode.afterUnknownCode();
    }
}
