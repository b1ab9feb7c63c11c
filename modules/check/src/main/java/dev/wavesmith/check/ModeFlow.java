package dev.wavesmith.check;

import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.WaveMode;

/** Works out the {@link WaveMode} at the start of each node, ahead of the waits that depend on it. */
final class ModeFlow implements Dataflow<WaveMode> {
    private final Paths paths;

    ModeFlow(Paths paths) {
        this.paths = paths;
    }

    @Override
    public WaveMode initial(int root) {
        Kernel kernel = paths.kernel();
        WaveMode mode = new WaveMode(kernel.target().generation(), kernel.waveSize());
        if (root == 0 && paths.isCallable()) mode.afterUnknownCode();
        return mode;
    }

    @Override
    public WaveMode copy(WaveMode mode) {
        return mode.copy();
    }

    @Override
    public boolean join(WaveMode mode, WaveMode other) {
        return mode.join(other);
    }

    @Override
    public void flowThrough(int node, WaveMode mode) {
        for (int at = paths.start(node); at < paths.end(node); at++) {
            mode.read(paths.code()[at]);
            mode.write(paths.code()[at]);
        }
        if (paths.callsOut(node)) mode.afterUnknownCode();
    }
}
