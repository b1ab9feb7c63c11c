package dev.wavesmith.timing.model;

import dev.wavesmith.isa.waits.Counter;
import java.util.Arrays;

/**
 * For one wave of an {@link Program#unguarded unguarded} program, the weakest waits and nops that it would be given. A
 * search can so try an order without putting them in.
 */
final class ImpliedGuards {
    /** More than the wait states of any hazard. */
    private static final int REMEMBERED = 32;

    private final Counters counters;
    /** By cell, the counter of the last load into it, and that load's number on the counter. */
    private final byte[] loadCounters;

    private final int[] loadNumbers;
    /** By counter, the number of the last operation that a wait has covered, and of the last that may overtake others. */
    private final int[] covered = new int[Counter.ALL.size()];

    private final int[] unordered = new int[Counter.ALL.size()];
    /** The instructions in the latest wait states, as a ring. */
    private final int[] recent = new int[REMEMBERED];

    private int states;

    ImpliedGuards(Counters counters, int cells) {
        loadCounters = new byte[cells];
        loadNumbers = new int[cells];
        this.counters = counters;
        Arrays.fill(recent, -1);
    }

    /** A counter on which the instruction still needs a wait, or -1. */
    int counterToAwait(Op op) {
        for (int cell : op.guarded) {
            if (loadNumbers[cell] > covered[loadCounters[cell]]) return loadCounters[cell];
        }
        return -1;
    }

    /** The limit of that wait. */
    int limit(Op op, int counter) {
        if (unordered[counter] > covered[counter]) return 0;
        int youngest = 0;
        for (int cell : op.guarded) {
            if (loadCounters[cell] == counter) youngest = Math.max(youngest, loadNumbers[cell]);
        }
        return counters.raised(counter) - youngest;
    }

    void awaited(int counter, int limit) {
        covered[counter] = Math.max(covered[counter], counters.raised(counter) - limit);
    }

    /** The wait states that must pass before the instruction. */
    int missingStates(Op op) {
        int missing = 0;
        for (Op.Apart apart : op.aparts) {
            for (int back = 1; back < Math.min(apart.slots(), REMEMBERED); back++) {
                if (recent[states - back & REMEMBERED - 1] == apart.earlier())
                    missing = Math.max(missing, apart.slots() - back);
            }
        }
        return missing;
    }

    void pass(int count) {
        for (int i = 0; i < count; i++) recent[states++ & REMEMBERED - 1] = -1;
    }

    /** Once its counters are raised. */
    void issued(Op op) {
        recent[states++ & REMEMBERED - 1] = op.index;
        Op.Count result = op.result;
        if (result == null) return;
        int number = counters.raised(result.counter());
        if (!result.isInOrder()) unordered[result.counter()] = number;
        for (int cell : op.writes) {
            loadCounters[cell] = (byte) result.counter();
            loadNumbers[cell] = number;
        }
    }
}
