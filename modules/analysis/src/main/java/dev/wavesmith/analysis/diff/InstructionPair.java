package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instruction in both runs, or in only one, with the cycles that are charged to it: its own, those of the waits for
 * it, and those that other waves stood at a barrier while the last wave was at it or waited for it.
 */
public final class InstructionPair {
    private final @Nullable Executed before;
    private final @Nullable Executed after;
    private final double[] was;
    private final double[] is;
    private final Change change;

    InstructionPair(@Nullable Executed before, @Nullable Executed after, Charges old, Charges changed) {
        this.before = before;
        this.after = after;
        this.was = old.of(before);
        this.is = changed.of(after);
        this.change = new Change(Arrays.stream(was).sum(), Arrays.stream(is).sum());
    }

    public @Nullable Executed before() {
        return before;
    }

    public @Nullable Executed after() {
        return after;
    }

    /** The one after, if there is one. */
    public Executed instruction() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    public Change change() {
        return change;
    }

    /** The cause that accounts for most of the change. */
    public Cause cause() {
        return mainCause(List.of(this), change);
    }

    static Cause mainCause(List<InstructionPair> pairs, Change sum) {
        Cause main = Cause.ISSUING;
        double most = 0;
        for (Cause cause : Cause.ALL) {
            double cycles = 0;
            for (InstructionPair pair : pairs) cycles += pair.is[cause.ordinal()] - pair.was[cause.ordinal()];
            if (cycles * sum.cycles() > most) {
                most = cycles * sum.cycles();
                main = cause;
            }
        }
        return main;
    }
}
