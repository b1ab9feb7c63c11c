package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.BitSet;

/**
 * Finds the memory instructions that some wait leaves in flight by its count. Such a wait says "all but the last n", so
 * it keeps its meaning only while no other instruction on that counter moves past one of those n.
 */
public final class CountedAccesses extends InFlightProblem {
    private final BitSet counted = new BitSet();

    private CountedAccesses(Kernel kernel) {
        super(kernel);
    }

    /** By index into the code. */
    public static BitSet of(Kernel kernel) {
        if (!hasPartialWait(kernel)) return new BitSet();
        CountedAccesses analysis = new CountedAccesses(kernel);
        analysis.solve();
        return analysis.counted;
    }

    private static boolean hasPartialWait(Kernel kernel) {
        for (Instruction instruction : kernel.flow().code()) {
            if (!instruction.is(Kind.WAIT)) continue;
            Wait wait = WaitCodec.decode(instruction, kernel.target().generation());
            for (Counter counter : wait.counters()) {
                if (!counter.isAlu() && wait.limit(counter) > 0) return true;
            }
        }
        return false;
    }

    @Override
    boolean guards(Event event, int at, InFlight state) {
        return event.isInOrder();
    }

    @Override
    void before(int at, InFlight state) {
        if (!code[at].is(Kind.WAIT)) return;
        Wait wait = WaitCodec.decode(code[at], generation);
        state.apply(wait);
        for (long rest = state.active(); rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            if (!wait.has(event.counter(generation))) continue;
            EventQueue queue = state.queue(event);
            for (int n = 0; n < queue.size(); n++) {
                if (queue.instruction(n) != EventQueue.INHERITED) counted.set(queue.instruction(n));
            }
        }
    }
}
