package dev.wavesmith.timing.model;

import dev.wavesmith.isa.waits.Counter;

/**
 * For one wave of an {@link Program#unguarded unguarded} program, the weakest waits and nops that it would be given. A
 * search can so try an order without putting them in.
 */
final class ImpliedGuards {
    /** More than the wait states of any hazard. */
    private static final int LONG_AGO = 64;

    private final Counters counters;
    /** By cell, the counter of the last load into it, and that load's number on the counter. */
    private final byte[] loadCounters;

    private final int[] loadNumbers;
    /** By counter, the number of the last operation that a wait has covered, and of the last that may overtake others. */
    private final int[] covered = new int[Counter.ALL.size()];

    private final int[] unordered = new int[Counter.ALL.size()];
    /** By hazard source, the wait state in which it last issued. */
    private final int[] issuedIn;

    private int states = LONG_AGO;

    ImpliedGuards(Counters counters, Program program) {
        loadCounters = new byte[program.cells()];
        loadNumbers = new int[program.cells()];
        this.counters = counters;
        issuedIn = new int[program.hazardSources() + 1];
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
        for (Op.Apart apart : op.aparts)
            missing = Math.max(missing, issuedIn[apart.earlier()] + apart.slots() - states);
        return missing;
    }

    void pass(int count) {
        states += count;
    }

    /** Once its counters are raised. */
    void issued(Op op) {
        issuedIn[op.hazardSource] = states++;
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
