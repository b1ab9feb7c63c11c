package dev.wavesmith.check.equivalence;

import dev.wavesmith.check.equivalence.Behaviour.Role;
import dev.wavesmith.check.equivalence.MemoryOrder.Offsets;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the blocks of one kernel on symbolic values, one at a time. */
final class BlockRun {
    /**
     * What one instruction did.
     *
     * @param inputs the value of each of {@link Instruction#reads}
     * @param history see {@link MemoryOrder}
     * @param hash stands for the instruction and all that went into it
     */
    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared as wholes.
    record Step(Instruction instruction, Role role, long[] inputs, long history, long hash) {
        boolean isEffect() {
            return role != Role.COMPUTES && role != Role.LOADS;
        }
    }

    private static final int LONGEST_COPY = 4;

    private final Kernel kernel;
    private final ControlFlow flow;
    private final int waveSize;
    private final Addresses addresses;
    private final Cells cells;
    private final RegisterValues values;
    private final long[] copied = new long[LONGEST_COPY];

    private Offsets offsets = Offsets.NEVER;
    private MemoryOrder memory = new MemoryOrder(new MemoryOrder.Rules(true, offsets));
    /** Solved only if some block needs it. */
    private @Nullable AddressBits addressBits;

    private @Nullable List<Step> steps;
    private long effects;

    BlockRun(Kernel kernel, Addresses addresses, Cells cells) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.waveSize = kernel.waveSize();
        this.addresses = addresses;
        this.cells = cells;
        this.values = new RegisterValues(cells.count());
    }

    /** Runs a block that has no unmodelled instruction. */
    void run(int block, MemoryOrder.Rules rules) {
        values.reset();
        memory = new MemoryOrder(rules);
        offsets = rules.offsets();
        effects = 0;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            Behaviour behaviour = Behaviour.of(instruction);
            if (behaviour.role() == Role.SET_ASIDE || instruction.is(Kind.BRANCH)) continue;
            execute(instruction, behaviour, at);
        }
    }

    /** As {@link #run}, keeping a record of each step. */
    List<Step> trace(int block, MemoryOrder.Rules rules) {
        List<Step> traced = new ArrayList<>();
        steps = traced;
        run(block, rules);
        steps = null;
        return traced;
    }

    /** Stands for the block's stores, fences and branch. Their order is in their histories. */
    long effects() {
        return effects;
    }

    RegisterValues values() {
        return values;
    }

    long exec() {
        long low = values.allLanes(cells.of(Registers.EXEC_LO));
        return waveSize == Integer.SIZE ? low : Hash.of(low, values.allLanes(cells.of(Registers.EXEC_HI)));
    }

    private void execute(Instruction instruction, Behaviour behaviour, int at) {
        Role role = behaviour.role(instruction);
        long exec = exec();
        boolean allLanes = behaviour.readsAllLanes(instruction);
        long hash = instruction.is(Kind.CONDITIONAL_BRANCH)
                ? Hash.of(0, Pairing.test(instruction))
                : Shape.of(instruction, behaviour) + addresses.meaning(at);
        int[] reads = instruction.reads();
        for (int read : reads) hash = read(hash, read, allLanes, exec);
        if (Liveness.usesFlatScratch(instruction)) hash = read(hash, Liveness.FLAT_SCRATCH, true, exec);

        long history = 0;
        if (role == Role.LOADS || role == Role.STORES || role == Role.FENCES) {
            // An LDS instruction reads its address first.
            boolean isPlaced =
                    offsets != Offsets.NEVER && role != Role.FENCES && instruction.is(Kind.LDS) && reads.length > 0;
            LdsPlace place =
                    isPlaced ? LdsPlace.of(instruction, read(0, reads[0], allLanes, exec), laneBits(at)) : null;
            history = memory.history(instruction, role, place);
            hash = Hash.of(hash, history);
            if (role != Role.LOADS) memory.add(instruction, role, place, hash);
        }
        if (role != Role.COMPUTES && role != Role.LOADS) effects += hash;
        if (steps != null) steps.add(new Step(instruction, role, inputs(reads, allLanes, exec), history, hash));

        if (behaviour.isCopy() && isPlainCopy(instruction))
            copy(reads[0], instruction.writes()[0], exec);
        else write(instruction, behaviour.writes(), hash, exec);
    }

    private int laneBits(int at) {
        if (offsets == Offsets.WITHIN_A_LANE) return 0;
        if (addressBits == null) addressBits = new AddressBits(kernel);
        return addressBits.at(at);
    }

    private long[] inputs(int[] reads, boolean allLanes, long exec) {
        long[] inputs = new long[reads.length];
        for (int i = 0; i < reads.length; i++) inputs[i] = read(0, reads[i], allLanes, exec);
        return inputs;
    }

    private long read(long hash, int access, boolean allLanes, long exec) {
        long result = hash;
        for (int cell = cells.first(access), end = cells.end(access); cell < end; cell++) {
            result = Hash.of(result, allLanes ? values.allLanes(cell) : values.activeLanes(cell, exec));
        }
        return result;
    }

    private void write(Instruction instruction, Behaviour.Writes lanes, long hash, long exec) {
        int output = 0;
        for (int write : instruction.writes()) {
            boolean merges = cells.merges(instruction, write);
            boolean isScalar = !Registers.isVector(Access.first(write));
            for (int cell = cells.first(write), end = cells.end(write); cell < end; cell++) {
                long value = Hash.of(hash, output++);
                if (isScalar || lanes == Behaviour.Writes.ALL_LANES) {
                    values.setAllLanes(cell, merges ? Hash.of(value, values.allLanes(cell)) : value);
                } else if (lanes == Behaviour.Writes.ANY_LANES) {
                    values.setAllLanes(cell, Hash.of(value, values.allLanes(cell)));
                } else {
                    values.setActiveLanes(cell, merges ? Hash.of(value, values.activeLanes(cell, exec)) : value, exec);
                }
            }
        }
    }

    private void copy(int source, int destination, long exec) {
        int from = cells.first(source);
        int to = cells.first(destination);
        int count = cells.end(source) - from;
        for (int i = 0; i < count; i++) copied[i] = values.activeLanes(from + i, exec);
        for (int i = 0; i < count; i++) {
            if (cells.isVector(to)) values.setActiveLanes(to + i, copied[i], exec);
            else values.setAllLanes(to + i, copied[i]);
        }
    }

    private static boolean isPlainCopy(Instruction instruction) {
        return instruction.operands().size() == 2
                && instruction.modifiers().isEmpty()
                && instruction.dual() == null
                && instruction.operands().get(0) instanceof Operand.Register to
                && instruction.operands().get(1) instanceof Operand.Register from
                && instruction.writes().length == 1
                && instruction.reads().length > 0
                && Access.operand(instruction.reads()[0]) == 1
                && to.isPlain()
                && from.isPlain()
                && !Shape.isZeroTest(from)
                && to.count() == from.count()
                && to.count() <= 2
                && Registers.isVector(to.first()) == Registers.isVector(from.first());
    }
}
