package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Timings;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A wait takes an issue slot even if it has nothing to wait for. So where an instruction needs a load that had twice
 * its latency to arrive before an earlier wait of the block, that wait covers it too, and the later one is not made.
 */
final class WaitMerging {
    private static final int NONE = -1;

    private final ControlFlow flow;
    private final Instruction[] code;
    private final Timings timings;
    private final long[] events;

    /** By instruction: the one event that it waits for, and whose that is; NONE if there are none or several. */
    private final long[] awaited;

    private final int[] producers;

    /** The cycles of work before each instruction. */
    private final int[] clock;

    WaitMerging(Kernel kernel, Timings timings, long[] events) {
        this.flow = kernel.flow();
        this.code = flow.code();
        this.timings = timings;
        this.events = events;
        this.awaited = new long[code.length];
        this.producers = new int[code.length];
        this.clock = new int[code.length + 1];
    }

    void forget(int consumer) {
        awaited[consumer] = 0;
    }

    void noteNeed(Event event, int producer, int consumer) {
        if (event.stage() != Event.Stage.DONE) return;
        producers[consumer] = awaited[consumer] == 0 && event.isInOrder() ? producer : NONE;
        awaited[consumer] |= event.bit();
    }

    /** Moves limits from later {@code needs} to earlier ones. */
    void merge(int block, @Nullable Wait[] needs) {
        Generation generation = timings.target().generation();
        int[] lastWaits = new int[Event.ALL.size()];
        int[] issuedSince = new int[Event.ALL.size()];
        Arrays.fill(lastWaits, NONE);
        int measured = flow.start(block);
        for (int at = flow.start(block); at < flow.end(block); at++) {
            for (long rest = awaited[at]; rest != 0; rest &= rest - 1) {
                Event event = Event.first(rest);
                Counter counter = event.counter(generation);
                int earlier = lastWaits[event.ordinal()];
                Wait need = Objects.requireNonNull(needs[at]);
                int limit = need.limit(counter) - issuedSince[event.ordinal()];
                if (earlier != NONE && limit >= 0 && producers[at] >= 0) {
                    measured = measure(block, measured, earlier);
                    if (hasArrived(producers[at], block, earlier)) {
                        needs[earlier] = Objects.requireNonNull(needs[earlier]).and(Wait.of(counter, limit));
                        Wait left = need.with(counter, Wait.NO_LIMIT);
                        needs[at] = left.isNone() ? null : left;
                        continue;
                    }
                }
                lastWaits[event.ordinal()] = at;
                issuedSince[event.ordinal()] = 0;
            }
            for (long rest = events[at] & EventSet.DONE; rest != 0; rest &= rest - 1)
                issuedSince[Long.numberOfTrailingZeros(rest)]++;
        }
    }

    private int measure(int block, int from, int to) {
        if (from == flow.start(block)) clock[from] = 0;
        for (int at = from; at < to; at++) clock[at + 1] = clock[at] + cycles(at);
        return Math.max(from, to);
    }

    private int cycles(int at) {
        Cost cost = timings.cost(code[at]);
        return Math.max(cost.issue(), cost.window());
    }

    /** A producer in another block, or in the last trip, is at least the rest of its block away. */
    private boolean hasArrived(int producer, int block, int wait) {
        int needed = 2 * timings.cost(code[producer]).latency();
        if (producer >= flow.start(block) && producer < wait) return clock[wait] - clock[producer] >= needed;
        int end = flow.end(flow.blockOf(producer));
        int cycles = clock[wait];
        for (int at = producer; at < end && cycles < needed; at++) cycles += cycles(at);
        return cycles >= needed;
    }
}
