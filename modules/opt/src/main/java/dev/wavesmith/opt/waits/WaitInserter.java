package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.timing.Timings;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts in the weakest waits that are safe. An instruction that needs an unfinished event must let its counter fall to
 * that event's age: the number of younger events of its kind, on the path where they are fewest. Waits that are there
 * already count, so running it twice adds nothing.
 *
 * <p>Two refinements move a wait up. A loop that would wait for something from before the loop, on a counter that it
 * does not use itself, waits once in front. And where paths with different numbers of LDS transfers meet, the shorter
 * one gets its own wait, so that the shared one can be looser.
 */
public final class WaitInserter extends InFlightProblem {
    private static final long FLAT_QUEUES = EventSet.of(List.of(Event.LDS_SOURCES, Event.VMEM_SOURCES));
    private static final Wait EXPERT_DRAIN = Wait.of(Counter.VA_VDST, 0).with(Counter.VM_VSRC, 0);

    private final Set<WaitPolicy> policy;
    private final Scope scope;
    private final Conflicts conflicts;
    private final BitSet glued;
    /** By instruction: the wait that it needs, or for a wait that may go, the part of it that must stay. */
    private final @Nullable Wait[] needs;

    private final WaitHoisting hoisting;
    private final WaitMerging merging;
    private final boolean mayBeExpert;

    private WaitInserter(Kernel kernel, Scope scope, Set<WaitPolicy> policy, boolean mayBeExpert) {
        super(kernel, tracked(kernel, policy, mayBeExpert), false);
        this.policy = policy;
        this.scope = scope;
        this.mayBeExpert = mayBeExpert;
        this.conflicts = new Conflicts(kernel, policy);
        this.glued = Instructions.addressSequences(code);
        this.needs = new Wait[code.length];
        this.hoisting = new WaitHoisting(flow, generation, events);
        this.merging = new WaitMerging(kernel, Timings.of(kernel.target()), events);
        if (policy.contains(WaitPolicy.TWO_SOURCE_QUEUES)) shareSourceQueues();
    }

    public static Kernel insert(Kernel kernel, Scope scope, Set<WaitPolicy> policy) {
        boolean mayBeExpert = policy.contains(WaitPolicy.ASSUME_EXPERT_MODE) || Guards.setsSchedulingMode(kernel);
        WaitInserter inserter = new WaitInserter(kernel, scope, policy, mayBeExpert);
        if (inserter.tracked == 0) return kernel;
        inserter.solve();
        if (inserter.hoisting.settle()) inserter.solve();
        return inserter.write();
    }

    private static long tracked(Kernel kernel, Set<WaitPolicy> policy, boolean mayBeExpert) {
        Generation generation = kernel.target().generation();
        long alu = mayBeExpert ? EventSet.EXPERT : 0;
        if (Guards.forwardsSgprsLate(kernel)) alu |= EventSet.ALU & ~EventSet.EXPERT;
        if (!policy.contains(WaitPolicy.ALU_COUNTERS) || generation == Generation.GFX9) alu = 0;
        // Memory events are tracked for the ALU counters too, since their ends imply others.
        return alu | (alu != 0 || policy.contains(WaitPolicy.MEMORY_COUNTERS) ? EventSet.MEMORY : 0);
    }

    private void shareSourceQueues() {
        for (int at = 0; at < code.length; at++) {
            if ((events[at] & Event.FLAT_SOURCES.bit()) == 0) continue;
            events[at] &= ~Event.FLAT_SOURCES.bit();
            events[at] |= code[at].is(Kind.FLAT) ? FLAT_QUEUES : Event.VMEM_SOURCES.bit();
        }
    }

    @Override
    boolean guards(Event event, int at, InFlight state) {
        if (event.stage() == Event.Stage.DONE) return mayBeAwaited(event, at);
        if (event.stage() != Event.Stage.COMMITTED) return isEnabled(event, at, state);
        for (int write : code[at].writes()) {
            if (event.guardsResult(write) && state.mode.isExposed(write)) return true;
        }
        return false;
    }

    /** Nothing here waits for the end of a plain store, and a long epilogue has thousands. */
    private boolean mayBeAwaited(Event event, int at) {
        return event.counter(generation) != Counter.STORE
                || (events[at] & EventSet.EARLY) != 0
                || Instructions.touchesLds(code[at]);
    }

    private boolean isEnabled(Event event, int at, InFlight state) {
        return (event.bit() & EventSet.EXPERT) != 0 ? isExpert(at, state) : state.mode.enables(event);
    }

    private boolean isExpert(int at, InFlight state) {
        return state.mode.isExpert() || (policy.contains(WaitPolicy.ASSUME_EXPERT_MODE) && scope.allows(code[at]));
    }

    @Override
    public void transfer(int block, InFlight state) {
        super.transfer(block, state);
        hoisting.leave(block, state);
    }

    @Override
    void before(int at, InFlight state) {
        Instruction instruction = code[at];
        needs[at] = null;
        merging.forget(at);
        if (instruction.is(Kind.WAIT)) {
            Wait wait = WaitCodec.decode(instruction, generation);
            if (mayDrop(instruction)) needs[at] = unmet(wait, state);
            state.apply(wait);
            return;
        }
        if (state.active() != 0 && !instruction.isOpaque()) {
            if (instruction.modifiers().size() > 0) state.apply(WaitCodec.decode(instruction, generation));
            if (!instruction.is(Kind.HINT)) awaitConflicts(at, state);
        }
        if (mayBeExpert && policy.contains(WaitPolicy.ALU_COUNTERS) && isExpert(at, state)) guardExpertMode(at, state);
    }

    private boolean mayDrop(Instruction wait) {
        return policy.contains(WaitPolicy.DROP_IMPLIED) && wait.span() == null && !Instructions.isAluWait(wait);
    }

    private Wait unmet(Wait wait, InFlight state) {
        Wait unmet = Wait.NONE;
        for (Counter counter : wait.counters()) {
            if (state.exceeds(counter, wait.limit(counter))) unmet = unmet.with(counter, wait.limit(counter));
        }
        return unmet;
    }

    /** Takes the events that end last first, since waiting for them may end others. */
    private void awaitConflicts(int at, InFlight state) {
        long handled = (policy.contains(WaitPolicy.MEMORY_COUNTERS) ? EventSet.MEMORY : 0)
                | (policy.contains(WaitPolicy.ALU_COUNTERS) ? EventSet.ALU : 0);
        long handedOver = handedOver(at);
        for (long rest = state.active() & handled; rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            if ((state.active() & event.bit()) == 0) continue;
            EventQueue queue = state.queue(event);
            int n = (handedOver & event.bit()) != 0
                    ? youngestResult(event, queue)
                    : conflicts.youngest(event, queue, at);
            if (n < 0) continue;
            hoisting.noteNeed(event, queue.instruction(n), at, queue.age(n));
            merging.noteNeed(event, queue.instruction(n), at);
            int age =
                    event.isInOrder() ? Math.max(queue.age(n), ageInOtherQueue(event, queue.instruction(n), state)) : 0;
            if (age != Integer.MAX_VALUE) require(at, Wait.of(event.counter(generation), age), state);
        }
    }

    /** A flat access in both source queues has finished once either shows it. 0 for all else. */
    private int ageInOtherQueue(Event event, int producer, InFlight state) {
        long other = FLAT_QUEUES & ~event.bit();
        if (other == FLAT_QUEUES || (events[producer] & FLAT_QUEUES) != FLAT_QUEUES) return 0;
        int age = state.age(Event.first(other), producer);
        return age < 0 ? Integer.MAX_VALUE : age;
    }

    /** The events that must be over before control passes to code that is not here. */
    private long handedOver(int at) {
        if (!code[at].is(Kind.CALL) && !code[at].is(Kind.JUMP)) return 0;
        int block = flow.blockOf(at);
        boolean leaves = flow.acrossCalls().successors(block).length == 0
                || (code[at].is(Kind.CALL) && flow.callees(block).length == 0);
        if (!leaves) return 0;
        return EventSet.ALU | (policy.contains(WaitPolicy.ORDER_MEMORY) && code[at].is(Kind.JUMP) ? EventSet.DONE : 0);
    }

    private int youngestResult(Event event, EventQueue queue) {
        for (int n = queue.size() - 1; n >= 0; n--) {
            int earlier = queue.instruction(n);
            if (event.stage() != Event.Stage.DONE
                    || earlier == EventQueue.INHERITED
                    || code[earlier].writes().length > 0) return n;
        }
        return -1;
    }

    private void guardExpertMode(int at, InFlight state) {
        Instruction instruction = code[at];
        boolean isBesideOpaque = instruction.isOpaque() || (at > 0 && code[at - 1].isOpaque());
        if (isBesideOpaque && policy.contains(WaitPolicy.ASSUME_EXPERT_MODE)) {
            require(at, EXPERT_DRAIN, state);
        } else if (Guards.setsSchedulingMode(instruction) && state.mode.isExpert()) {
            require(at, unmet(EXPERT_DRAIN, state), state);
        } else if (instruction.writes(Registers.EXEC_LO) && state.exceeds(Counter.VA_VDST, 0)) {
            // Instructions that an empty EXEC skips are not counted, so no count would be safe after this.
            require(at, Wait.of(Counter.VA_VDST, 0), state);
        }
    }

    private void require(int at, Wait wait, InFlight state) {
        if (wait.isNone()) return;
        Wait present = needs[at];
        needs[at] = present == null ? wait : present.and(wait);
        state.apply(wait);
    }

    private Kernel write() {
        Rewrite rewrite = new Rewrite(kernel);
        for (int block = 0; block < flow.blockCount(); block++) {
            if (policy.contains(WaitPolicy.MERGE_FREE_WAITS)) merging.merge(block, needs);
            Wait carried = Wait.NONE;
            for (int at = flow.start(block); at < flow.end(block); at++) {
                if (needs[at] == null && carried.isNone()) continue;
                carried = carried.and(Objects.requireNonNullElse(needs[at], Wait.NONE));
                if (code[at].is(Kind.WAIT) && needs[at] != null) {
                    rewrite.remove(at);
                } else {
                    place(carried, block, at, rewrite);
                    carried = Wait.NONE;
                }
            }
            Wait last = carried.and(hoisting.atEnd(block));
            if (!last.isNone()) rewrite.atEnd(block, WaitCodec.encode(last, kernel.target()));
        }
        return rewrite.apply();
    }

    /** Goes in front of an address sequence, and into a wait that is there if that is of the same kind. */
    private void place(Wait wait, int block, int consumer, Rewrite rewrite) {
        int at = consumer;
        while (glued.get(at) && !Instructions.isGetPc(code[at])) at--;
        boolean followsWait = at > flow.start(block)
                && code[at - 1].is(Kind.WAIT)
                && needs[at - 1] == null
                && scope.allows(code[at - 1]);
        Instruction merged = followsWait && !wait.isNone() ? Guards.merged(code[at - 1], wait, kernel.target()) : null;
        if (merged != null) rewrite.replace(at - 1, merged);
        else rewrite.before(at, WaitCodec.encode(wait, kernel.target()));
    }
}
