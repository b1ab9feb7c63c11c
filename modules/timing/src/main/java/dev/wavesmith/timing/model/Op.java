package dev.wavesmith.timing.model;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the model needs of one instruction, worked out once. */
final class Op {
    static final int NO_PRIORITY = -1;
    private static final short WORKGROUP_BARRIER = -1;

    /** The instruction adds one to a counter until it reaches a stage. */
    record Count(int counter, int capacity, Event.Stage stage, boolean isInOrder) {}

    /** The instruction waits until a counter is at most a limit. */
    record Await(int counter, int limit) {}

    /** It needs nops unless it comes so many issue slots after the instruction with this {@link #hazardSource} number. */
    record Apart(int earlier, int slots) {}

    /** The place in the kernel's code. */
    final int index;

    final Unit unit;
    final int issue;
    final int busy;
    final int blocksValu;
    final int latency;
    /** How long after its issue a trace dates it: a wait or the like counts when it lets the wave go on. */
    final int datedAfter;
    /** From when the wave first tries to issue it until it is done, as a trace showed it; 0 if none did. */
    final int tracedLatency;
    /** What to blame for a wait on it. */
    final Limit delay;

    /** {@link Cells}. */
    final int[] reads;

    final int[] writes;
    /** What a matrix instruction adds its product to. */
    final int[] accumulators;
    /** How much later than an ALU instruction it sees its operands. */
    final int readDelay;

    final Count[] counts;
    final Await[] awaits;
    /** The count that falls when its results have come from memory. Nothing but a wait keeps others from using them. */
    final @Nullable Count result;

    /** The cells that it must not touch while a load into them is under way. */
    final int[] guarded;

    Apart[] aparts = {};
    /** Its number among the instructions that others must keep apart from, or 0. */
    int hazardSource;

    /** After its start, until the wave's memory instructions can issue; 0 if it does not hold them. */
    final int holdsMemory;
    /** The same for scalar instructions. */
    final int holdsScalar;

    final boolean isScalar;
    final boolean alwaysJumps;
    final boolean signalsBarrier;
    final boolean awaitsBarrier;
    final int priority;

    Op(int index, Instruction instruction, Cells cells, Timings timings, boolean isExpert, int tracedLatency) {
        Generation generation = timings.target().generation();
        Cost cost = timings.cost(instruction);
        this.index = index;
        this.tracedLatency = tracedLatency;
        unit = cost.unit();
        issue = cost.issue();
        busy = cost.busy();
        blocksValu = cost.blocksValu();
        latency = cost.latency();
        datedAfter = unit == Unit.NONE
                        && !instruction.isOpaque()
                        && !instruction.opcode().kind().transfersControl()
                ? issue
                : 0;
        delay = delay(instruction, unit);

        writes = cells.of(instruction.writes());
        int[] sources = cells.of(instruction.reads());
        accumulators = unit == Unit.MATRIX ? select(sources, writes, true) : new int[0];
        reads = accumulators.length == 0 ? sources : select(sources, accumulators, false);
        readDelay = readDelay(instruction, timings, isExpert);
        counts = counts(instruction, generation);
        awaits = awaits(instruction, generation);
        result = result(counts);
        // Loads of one kind write in order.
        guarded = result == null ? joined(sources, writes) : sources;

        int lastPass = blocksValu - timings.get(Parameter.ISSUE_CYCLES);
        boolean isDrained = blocksValu > 0 && !isExpert && !(unit == Unit.MATRIX && generation == Generation.GFX9);
        holdsMemory = isDrained ? lastPass + timings.get(Parameter.VALU_TO_MEMORY) : 0;
        holdsScalar =
                blocksValu > 0 && writesScalar(instruction) ? lastPass + timings.get(Parameter.VALU_TO_SCALAR) : 0;

        isScalar = unit == Unit.SCALAR || instruction.is(Kind.CONDITIONAL_BRANCH) || awaitsScalarResults(awaits);
        alwaysJumps = instruction.is(Kind.BRANCH) || instruction.is(Kind.JUMP) || instruction.is(Kind.CALL);
        boolean isWhole = instruction.is("s_barrier");
        boolean isSplit = instruction.is(Kind.BARRIER) && (short) instruction.constant(0, 0) == WORKGROUP_BARRIER;
        signalsBarrier = isWhole || (isSplit && instruction.opcode().mnemonic().startsWith("s_barrier_signal"));
        awaitsBarrier = isWhole || (isSplit && instruction.is("s_barrier_wait"));
        priority = instruction.is("s_setprio") ? (int) instruction.constant(0, 0) : NO_PRIORITY;
    }

    private static Limit delay(Instruction instruction, Unit unit) {
        if (unit == Unit.LDS) return Limit.LDS_LATENCY;
        if (unit == Unit.VECTOR_MEMORY) return Limit.MEMORY_LATENCY;
        return instruction.is(Kind.SMEM) ? Limit.SCALAR_LATENCY : Limit.DEPENDENCY;
    }

    private static int readDelay(Instruction instruction, Timings timings, boolean isExpert) {
        if (instruction.is(Kind.CONDITIONAL_BRANCH)) return timings.get(Parameter.CONDITION_DELAY);
        boolean awaitsOwnOperands = isExpert && (instruction.is(Kind.LDS) || isVectorMemory(instruction));
        return awaitsOwnOperands ? timings.get(Parameter.VALU_TO_MEMORY) - timings.get(Parameter.VALU_LATENCY) : 0;
    }

    private static boolean isVectorMemory(Instruction instruction) {
        return !instruction.isOpaque() && instruction.opcode().kind().isVectorMemory();
    }

    private static int[] select(int[] cells, int[] others, boolean areAmong) {
        int[] selected = new int[cells.length];
        int count = 0;
        for (int cell : cells) {
            boolean isAmong = false;
            for (int other : others) isAmong |= other == cell;
            if (isAmong == areAmong) selected[count++] = cell;
        }
        return Arrays.copyOf(selected, count);
    }

    private static int[] joined(int[] some, int[] others) {
        int[] all = Arrays.copyOf(some, some.length + others.length);
        System.arraycopy(others, 0, all, some.length, others.length);
        return all;
    }

    private static @Nullable Count result(Count[] counts) {
        for (Count count : counts) {
            if (count.stage == Event.Stage.DONE) return count;
        }
        return null;
    }

    private static boolean writesScalar(Instruction instruction) {
        for (int write : instruction.writes()) {
            if (!Registers.isVector(Access.first(write))) return true;
        }
        return false;
    }

    private static boolean awaitsScalarResults(Await[] awaits) {
        for (Await await : awaits) {
            if (await.counter == Counter.VA_SDST.ordinal() || await.counter == Counter.VA_VCC.ordinal()) return true;
        }
        return false;
    }

    private static Count[] counts(Instruction instruction, Generation generation) {
        List<Count> counts = new ArrayList<>();
        for (Event event : Events.of(instruction, generation)) {
            if (event.stage() == Event.Stage.COMMITTED) continue;
            Counter counter = event.counter(generation);
            // A full counter stalls the wave, except for those of s_wait_alu, which saturate.
            int capacity = counter.isAlu() ? Counters.DEPTH : counter.capacity(generation);
            for (int i = 0; i < event.weight(instruction); i++) {
                counts.add(new Count(counter.ordinal(), capacity, event.stage(), event.isInOrder()));
            }
        }
        return counts.toArray(new Count[0]);
    }

    private static Await[] awaits(Instruction instruction, Generation generation) {
        if (!instruction.is(Kind.WAIT)) return new Await[0];
        Wait wait = WaitCodec.decode(instruction, generation);
        List<Await> awaits = new ArrayList<>();
        for (Counter counter : wait.counters()) awaits.add(new Await(counter.ordinal(), wait.limit(counter)));
        return awaits.toArray(new Await[0]);
    }
}
