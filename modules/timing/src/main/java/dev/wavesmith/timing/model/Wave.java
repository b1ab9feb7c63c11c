package dev.wavesmith.timing.model;

import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One wave on its way through its blocks: what it has in flight, and when its next instruction is ready. */
final class Wave {
    /** The ready time of a wave that others keep at a barrier. */
    static final long BLOCKED = Long.MAX_VALUE / 2;

    private static final Op[] NO_OPS = {};

    private final Program program;
    private final Workgroup group;
    private final @Nullable Tally tally;
    private final int issueCycles;
    private final int waitCycles;
    private final int branchCycles;
    private final int matrixDelay;
    private final int valuDrain;

    private final int[] route;
    /** How many blocks it is to pass, going round its route. */
    private int steps;

    private long[] ends;
    private long start = -1;
    private int step = -1;
    private int blockNumber;
    private Op[] block = NO_OPS;
    private int position;

    private final long[] arrivals;
    private final Counters counters = new Counters();
    private final @Nullable ImpliedGuards implied;
    private long memoryHeldUntil;
    private long scalarHeldUntil;
    private int barrierOpening;
    private long lastIssue;

    /** When the wave may issue again, if nothing else holds it. */
    private long turn;

    private long readyAfterBarrier;
    private Limit cause = Limit.ISSUE;

    // What the arbiter looks at.
    long ready;
    int unit;
    int priority;

    Wave(Program program, int[] route, int passes, Workgroup group, long time, @Nullable Tally tally) {
        Timings timings = program.timings();
        this.program = program;
        this.route = route;
        this.group = group;
        this.tally = tally;
        this.steps = route.length * passes;
        this.ends = new long[steps];
        this.arrivals = new long[program.cells()];
        this.turn = time;
        this.lastIssue = time;
        this.implied = program.isUnguarded() ? new ImpliedGuards(counters, program) : null;
        issueCycles = timings.get(Parameter.ISSUE_CYCLES);
        waitCycles = timings.get(Parameter.IMMEDIATE_CYCLES);
        branchCycles = timings.get(Parameter.BRANCH_CYCLES);
        matrixDelay = timings.get(Parameter.MATRIX_RESULT_DELAY);
        valuDrain = timings.get(Parameter.VALU_TO_MEMORY) - timings.get(Parameter.VALU_LATENCY);
    }

    Workgroup group() {
        return group;
    }

    long drainsAt() {
        return counters.allFallAt();
    }

    Timeline timeline() {
        int[] blocks = steps == route.length ? route : new int[steps];
        for (int at = 0; steps > route.length && at < steps; at += route.length)
            System.arraycopy(route, 0, blocks, at, route.length);
        return new Timeline(blocks, start < 0 ? lastIssue : start, ends);
    }

    void addPass() {
        steps += route.length;
        if (steps > ends.length) ends = Arrays.copyOf(ends, 2 * steps);
    }

    /** Moves on to the next instruction and works out when it is ready. Returns false at the end of the route. */
    boolean advance() {
        while (position == block.length) {
            if (step >= 0) ends[step] = lastIssue;
            if (step + 1 == steps) return false;
            int next = route[++step % route.length];
            if (block.length > 0) leave(block[position - 1], next);
            blockNumber = next;
            block = program.block(next);
            position = 0;
        }
        prepare(block[position]);
        return true;
    }

    private void leave(Op last, int next) {
        if (!last.alwaysJumps && next == blockNumber + 1) return;
        long extra = Math.max(0, branchCycles - last.issue);
        turn += extra;
        if (tally != null) tally.add(last, Limit.BRANCH, extra);
    }

    private void prepare(Op op) {
        unit = op.unit.ordinal();
        ready = turn;
        if (implied != null) passGuards(op, implied);
        holdUntil(latest(op.reads) + op.readDelay, Limit.DEPENDENCY);
        if (op.unit == Unit.MATRIX) holdUntil(latest(op.accumulators) - matrixDelay, Limit.MATRIX);
        else if (op.unit.isShared()) holdUntil(memoryHeldUntil, Limit.DRAIN);
        else if (op.isScalar) holdUntil(scalarHeldUntil, Limit.DRAIN);
        for (Op.Count count : op.counts) awaitCounter(count.counter(), count.capacity() - 1, 0);
        // A wait's own cycles pass while it waits.
        for (Op.Await await : op.awaits) awaitCounter(await.counter(), await.limit(), op.issue);
        if (op.signalsBarrier) barrierOpening = group.arrive(ready);
        if (op.awaitsBarrier) {
            readyAfterBarrier = ready;
            ready = BLOCKED;
            group.await(this, barrierOpening);
        }
    }

    private void passGuards(Op op, ImpliedGuards guards) {
        for (Op.Await await : op.awaits) guards.awaited(await.counter(), await.limit());
        int counter = guards.counterToAwait(op);
        if (counter >= 0) {
            holdUntil(ready + waitCycles, Limit.ISSUE);
            guards.pass(1);
        }
        for (; counter >= 0; counter = guards.counterToAwait(op)) {
            int limit = guards.limit(op, counter);
            awaitCounter(counter, limit, 0);
            guards.awaited(counter, limit);
        }
        int nops = guards.missingStates(op);
        guards.pass(nops);
        holdUntil(ready + (long) nops * issueCycles, Limit.DEPENDENCY);
    }

    private long latest(int[] cells) {
        long latest = 0;
        for (int cell : cells) latest = Math.max(latest, arrivals[cell]);
        return latest;
    }

    private void awaitCounter(int counter, int limit, int overlap) {
        long time = counters.fallsTo(counter, limit) - overlap;
        if (time > ready) holdUntil(time, counters.cause(counter, limit));
    }

    private void holdUntil(long time, Limit reason) {
        if (time <= ready) return;
        ready = time;
        cause = reason;
    }

    void passBarrier(long time) {
        ready = readyAfterBarrier;
        holdUntil(time - block[position].issue, Limit.BARRIER);
    }

    void issue(long time, Units units) {
        Op op = block[position++];
        long dated = time + op.datedAfter;
        if (tally != null) {
            tally.issue(op, units.busy(op), start < 0 ? 0 : dated - lastIssue);
            tally.add(op, cause, ready - turn);
            tally.add(op, Limit.of(op.unit), time - ready);
        }
        if (start < 0) start = dated;
        lastIssue = dated;
        turn = time + op.issue;
        if (op.priority != Op.NO_PRIORITY) priority = op.priority;

        long begin = units.start(op, time);
        if (op.holdsMemory > 0) memoryHeldUntil = begin + op.holdsMemory;
        if (op.holdsScalar > 0) scalarHeldUntil = begin + op.holdsScalar;
        long finish = finish(op, ready, begin + units.busy(op));
        for (Op.Count count : op.counts) {
            switch (count.stage()) {
                case DONE -> finish = counters.raise(count.counter(), finish, op.delay);
                case COMPUTED -> counters.raise(count.counter(), finish + valuDrain, Limit.DRAIN);
                default -> counters.raise(count.counter(), begin + op.busy, Limit.of(op.unit));
            }
        }
        if (op.result == null) {
            for (int cell : op.writes) arrivals[cell] = finish;
        }
        if (implied != null) implied.issued(op);
    }

    /** A traced latency includes the queueing of its day, so it counts from the first try. */
    private static long finish(Op op, long tried, long leftUnit) {
        long modelled = leftUnit + op.latency - op.busy;
        if (op.tracedLatency == 0) return modelled;
        return Math.max(tried + op.tracedLatency, op.unit == Unit.LDS ? modelled : leftUnit);
    }
}
