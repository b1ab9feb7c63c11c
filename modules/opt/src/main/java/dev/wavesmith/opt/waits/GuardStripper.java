package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes out the waits, nops and hints that can be worked out again after scheduling.
 *
 * <p>A wait does two jobs. It guards registers, which {@link WaitInserter} can redo. It also promises that memory
 * operations are done, which other waves may rely on, and which no analysis of one wave can recover. So each promise is
 * kept, as a new wait at the first place where it can matter: before a barrier, an atomic or the like, and for a wait
 * that covers a write, before the next memory access. A promise that reaches the end of its block is made there if any
 * such place follows. The count grows with the operations that issue on the way, so it covers no more than it did.
 */
public final class GuardStripper extends InFlightProblem {
    private static final long SCALAR_LOADS = Event.SMEM.bit();
    private static final int NOT_OWED = Integer.MAX_VALUE;
    private static final int LONGEST_GUARD_RUN = 16;

    private final Scope scope;
    /** The blocks whose waits may guard what an opaque instruction loads. */
    private final BitSet afterOpaque;

    private final BitSet beforeSynchronization;
    /** By event, the count that keeps the promises so far: for all its instructions, and for those with effects. */
    private final int[] owed = new int[Event.ALL.size()];

    private final int[] owedForEffects = new int[Event.ALL.size()];
    private final int[] issuedInBlock = new int[Event.ALL.size()];
    private long owing;
    private int block;
    private final @Nullable Wait[] promises;
    private final @Nullable Wait[] promisesAtEnds;

    private GuardStripper(Kernel kernel, Scope scope) {
        super(kernel);
        this.scope = scope;
        this.afterOpaque = spread(Instruction::isOpaque, flow.acrossCalls()::successors);
        this.beforeSynchronization = spread(this::mayRelyOnPromise, flow.acrossCalls()::predecessors);
        this.promises = new Wait[code.length];
        this.promisesAtEnds = new Wait[flow.blockCount()];
    }

    public static Kernel strip(Kernel kernel, Scope scope) {
        GuardStripper stripper = new GuardStripper(kernel, scope);
        stripper.solve();
        return stripper.write();
    }

    /** The blocks that hold such an instruction, and all that they lead to. */
    private BitSet spread(Predicate<Instruction> test, IntFunction<int[]> edges) {
        BitSet reached = new BitSet();
        ArrayDeque<Integer> pending = new ArrayDeque<>();
        for (int each : flow.graph().reversePostOrder()) {
            int at = flow.start(each);
            while (at < flow.end(each) && !test.test(code[at])) at++;
            if (at < flow.end(each)) pending.add(each);
        }
        while (!pending.isEmpty()) {
            int next = pending.remove();
            if (reached.get(next)) continue;
            reached.set(next);
            for (int other : edges.apply(next)) pending.add(other);
        }
        return reached;
    }

    /** Code that is out of scope keeps its own counts, which hold only if all earlier promises do. */
    private boolean mayRelyOnPromise(Instruction instruction) {
        return MemoryOrder.synchronizes(instruction)
                || instruction.transfersLds()
                || !scope.allows(instruction)
                || isReturn(instruction);
    }

    private boolean isReturn(Instruction instruction) {
        return instruction.is(Kind.JUMP) && !kernel.isEntry();
    }

    @Override
    boolean guards(Event event, int at, InFlight state) {
        return true;
    }

    @Override
    public void transfer(int index, InFlight state) {
        block = index;
        owing = 0;
        Arrays.fill(issuedInBlock, 0);
        super.transfer(index, state);
        boolean mayMatter = flow.exit(index) == ControlFlow.Exit.RETURN;
        for (int next : flow.acrossCalls().successors(index)) mayMatter |= beforeSynchronization.get(next);
        promisesAtEnds[index] = settle(mayMatter ? owing : SCALAR_LOADS, owing);
    }

    @Override
    void before(int at, InFlight state) {
        Instruction instruction = code[at];
        promises[at] = null;
        if (instruction.is(Kind.WAIT)) {
            Wait wait = WaitCodec.decode(instruction, generation);
            if (isStripped(at)) owe(wait, state);
            state.apply(wait);
            return;
        }
        if (owing != 0) promises[at] = dueBefore(instruction);
        for (long rest = events[at]; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            issuedInBlock[slot]++;
            if ((owing & Long.lowestOneBit(rest)) == 0 || !Event.first(rest).isInOrder()) continue;
            owed[slot]++;
            if (owedForEffects[slot] != NOT_OWED) owedForEffects[slot]++;
        }
    }

    private @Nullable Wait dueBefore(Instruction instruction) {
        if (MemoryOrder.synchronizes(instruction) || !scope.allows(instruction) || isReturn(instruction)) {
            return settle(owing, 0);
        }
        if (!Instructions.isMemory(instruction) && !instruction.is(Kind.END)) return null;
        // LDS instructions keep their order unaided, but a transfer may overtake them.
        long lds = Event.LDS.bit();
        // A store may overtake a scalar load of the same address.
        long overtaken = instruction.has(Trait.STORE) && !instruction.is(Kind.LDS) ? SCALAR_LOADS : 0;
        return settle(overtaken | (instruction.transfersLds() ? lds : 0), instruction.is(Kind.LDS) ? ~lds : -1L);
    }

    private void owe(Wait wait, InFlight state) {
        for (long rest = state.active(); rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            int limit = wait.limit(event.counter(generation));
            if (limit == 0 || (limit != Wait.NO_LIMIT && event.isInOrder())) owe(event, limit, state.queue(event));
        }
    }

    private void owe(Event event, int limit, EventQueue queue) {
        if (event.isInOrder() && queue.bound() <= limit) return;
        int slot = event.ordinal();
        for (int n = queue.size() - 1; n >= 0; n--) {
            // An instruction from before this block may be older than its age on some path, and covered there.
            if (queue.age(n) < Math.min(limit, issuedInBlock[slot])) continue;
            if ((owing & event.bit()) == 0) {
                owing |= event.bit();
                owed[slot] = NOT_OWED;
                owedForEffects[slot] = NOT_OWED;
            }
            int at = queue.instruction(n);
            int count = Math.max(limit, queue.age(n));
            owed[slot] = Math.min(owed[slot], count);
            if (at == EventQueue.INHERITED || MemoryOrder.isAwaitedForItsEffect(code[at])) {
                owedForEffects[slot] = Math.min(owedForEffects[slot], count);
            }
        }
    }

    /** Makes all promises about one set of events, and those about effects for another. */
    private @Nullable Wait settle(long wholly, long forEffects) {
        Wait wait = null;
        for (long rest = owing & (wholly | forEffects); rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            boolean isWhole = (wholly & event.bit()) != 0;
            int count = isWhole ? owed[event.ordinal()] : owedForEffects[event.ordinal()];
            owedForEffects[event.ordinal()] = NOT_OWED;
            if (isWhole) owing &= ~event.bit();
            Counter counter = event.counter(generation);
            if (count < counter.capacity(generation))
                wait = (wait == null ? Wait.NONE : wait).and(Wait.of(counter, count));
        }
        return wait;
    }

    private boolean isStripped(int at) {
        return scope.allows(code[at]) && !afterOpaque.get(block) && Guards.isUnderstood(code[at]);
    }

    private Kernel write() {
        Rewrite rewrite = new Rewrite(kernel);
        BitSet glued = Instructions.addressSequences(code);
        for (int each : flow.graph().reversePostOrder()) {
            block = each;
            for (int at = flow.start(each); at < flow.end(each); at++) {
                Wait promise = promises[at];
                if (promise != null) rewrite.before(at, WaitCodec.encode(promise, kernel.target()));
                if (!scope.allows(code[at]) || glued.get(at)) continue;
                Instruction kept = whatStays(at);
                if (kept == null) rewrite.remove(at);
                else rewrite.replace(at, kept);
            }
            Wait promise = promisesAtEnds[each];
            if (promise != null) rewrite.atEnd(each, WaitCodec.encode(promise, kernel.target()));
        }
        return rewrite.apply();
    }

    private @Nullable Instruction whatStays(int at) {
        Instruction instruction = code[at];
        if (Instructions.isIssueHint(instruction)) return null;
        if (Instructions.isNop(instruction)) return isBesideStateChange(at) || opensBankSwitch(at) ? instruction : null;
        if (!instruction.is(Kind.WAIT) || !isStripped(at)) return instruction;
        if (Instructions.isAluWait(instruction) && isBesideStateChange(at)) return instruction;
        boolean isBeforeSynchronization = MemoryOrder.synchronizes(code[neighbour(at, 1)]);
        return Guards.without(instruction, counter -> isRestored(counter, isBeforeSynchronization), kernel.target());
    }

    /** Whether the inserters know all the reasons for a wait on this counter. */
    private boolean isRestored(Counter counter, boolean isBeforeSynchronization) {
        return switch (counter) {
            case HOLD_CNT, VA_SSRC -> false;
            case SA_SDST, VA_SDST, VA_VCC -> Guards.forwardsSgprsLate(kernel);
            case X, EXP -> !isBeforeSynchronization;
            default -> true;
        };
    }

    /** The rules know few of the hazards around mode changes and messages, so the author's guards stay there. */
    private boolean isBesideStateChange(int at) {
        return changesState(neighbour(at, -1)) || changesState(neighbour(at, 1));
    }

    private boolean changesState(int at) {
        Instruction instruction = code[at];
        if (instruction.is(Kind.CALL)) return flow.callees(flow.blockOf(at)).length == 0;
        if (instruction.is("s_sleep")) return false;
        return MemoryOrder.synchronizes(instruction)
                && !instruction.is(Kind.BARRIER)
                && !Instructions.isMemory(instruction);
    }

    /** AMD's generators never let a bank switch be the first instruction after a label. */
    private boolean opensBankSwitch(int at) {
        return at == flow.start(block) && at + 1 < code.length && Instructions.isBankSwitch(code[at + 1]);
    }

    /** The nearest instruction in one direction that is no guard or hint; a guard if there is none close by. */
    private int neighbour(int from, int step) {
        int at = from;
        while (at + step >= 0 && at + step < code.length && Math.abs(at - from) < LONGEST_GUARD_RUN) {
            at += step;
            if (!code[at].is(Kind.WAIT) && !Instructions.isNop(code[at]) && !code[at].is(Kind.HINT)) break;
        }
        return at;
    }
}
