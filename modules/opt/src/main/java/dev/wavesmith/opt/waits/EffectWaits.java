package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Finds the counters of each wait that may be there for a write to global memory, which no register shows. */
public final class EffectWaits extends InFlightProblem {
    private final Map<Instruction, Set<Counter>> counters = new HashMap<>();

    private EffectWaits(Kernel kernel) {
        super(kernel, EventSet.DONE);
    }

    public static Map<Instruction, Set<Counter>> of(Kernel kernel) {
        EffectWaits analysis = new EffectWaits(kernel);
        analysis.solve();
        return analysis.counters;
    }

    @Override
    boolean guards(Event event, int at, InFlight state) {
        Instruction instruction = code[at];
        boolean hasResult = instruction.writes().length > 0;
        return !instruction.is(Kind.LDS)
                && !(instruction.transfersLds() && Instructions.writesLds(instruction))
                && !hasResult;
    }

    @Override
    void before(int at, InFlight state) {
        if (!code[at].is(Kind.WAIT)) return;
        Wait wait = WaitCodec.decode(code[at], generation);
        for (long rest = state.active(); rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            EventQueue queue = state.queue(event);
            Counter counter = event.counter(generation);
            boolean hasOwn = queue.size() > (queue.holds(EventQueue.INHERITED) ? 1 : 0);
            if (hasOwn && wait.has(counter) && (queue.bound() > wait.limit(counter) || wait.limit(counter) == 0)) {
                counters.computeIfAbsent(code[at], _ -> EnumSet.noneOf(Counter.class))
                        .add(counter);
            }
        }
        state.apply(wait);
    }
}
