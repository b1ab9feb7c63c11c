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
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the waits that may be there to order memory, which no register shows and no inserter could work out: those
 * for writes to global memory, for atomics, for LDS transfers without tokens, and just ahead of a synchronization.
 */
public final class OrderingWaits extends InFlightProblem {
    /** How far a synchronization may be from its wait, with only scalar work and other guards between. */
    private static final int REACH = 32;

    private final Map<Instruction, Set<Counter>> counters = new HashMap<>();
    private final Set<Instruction> awaitedTransfers = new HashSet<>();

    private OrderingWaits(Kernel kernel) {
        super(kernel);
    }

    public static OrderingWaits of(Kernel kernel) {
        OrderingWaits analysis = new OrderingWaits(kernel);
        analysis.solve();
        return analysis;
    }

    public boolean mayOrderMemory(Instruction wait, Counter counter) {
        return counters.getOrDefault(wait, Set.of()).contains(counter);
    }

    /** The LDS transfers without tokens for which the kernel has waits of its own. */
    Set<Instruction> awaitedTransfers() {
        return awaitedTransfers;
    }

    @Override
    boolean guards(Event event, int at, InFlight state) {
        return true;
    }

    @Override
    void before(int at, InFlight state) {
        if (!code[at].is(Kind.WAIT)) return;
        Wait wait = WaitCodec.decode(code[at], generation);
        Instruction next = synchronizationAfter(at);
        for (long rest = state.active(); rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            Counter counter = event.counter(generation);
            if (!wait.has(counter)) continue;
            EventQueue queue = state.queue(event);
            for (int n = 0; n < queue.size(); n++) {
                boolean mayBeCovered = wait.limit(counter) == 0 || queue.bound() > wait.limit(counter);
                if (!mayBeCovered
                        || queue.instruction(n) == EventQueue.INHERITED
                        || !isOrdered(code[queue.instruction(n)], next)) continue;
                counters.computeIfAbsent(code[at], _ -> EnumSet.noneOf(Counter.class))
                        .add(counter);
                if (code[queue.instruction(n)].transfersLds()) awaitedTransfers.add(code[queue.instruction(n)]);
            }
        }
        state.apply(wait);
    }

    private static boolean isOrdered(Instruction access, @Nullable Instruction next) {
        if (access.transfersLds() && Instructions.writesLds(access)) return access.tokens().length == 0;
        if (Instructions.writesGlobal(access) || (MemoryOrder.synchronizes(access) && !access.is(Kind.BARRIER)))
            return true;
        // The inserter itself lets LDS finish before a barrier, and constants are no one else's concern.
        return next != null
                && !(next.is(Kind.BARRIER) && !access.opcode().kind().isVectorMemory());
    }

    private @Nullable Instruction synchronizationAfter(int wait) {
        for (int at = wait + 1; at < Math.min(code.length, wait + REACH); at++) {
            if (MemoryOrder.synchronizes(code[at])) return code[at];
            if (!code[at].is(Kind.SALU) && !Instructions.isGuard(code[at])) break;
        }
        return null;
    }
}
