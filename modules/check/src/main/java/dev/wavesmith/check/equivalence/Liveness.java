package dev.wavesmith.check.equivalence;

import dev.wavesmith.check.equivalence.Behaviour.Role;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import java.util.BitSet;

/**
 * Which cells can still reach an effect at the end of each block. A value that feeds only dead ones is dead too.
 *
 * <p>A vector write replaces the active lanes alone, so active and inactive lanes are followed apart. Before a write of
 * EXEC any lane may be one of either sort. Only the original's liveness is needed: a rewrite that computes the same
 * expressions depends on the same inputs.
 */
final class Liveness {
    static final int FLAT_SCRATCH = Access.of(Registers.FLAT_SCRATCH_LO, 2, Half.WHOLE, Access.IMPLICIT);

    /** The cells whose active lanes are live, with the live scalar cells, and those whose inactive lanes are. */
    record Live(BitSet active, BitSet inactive) {
        Live() {
            this(new BitSet(), new BitSet());
        }

        void add(Live other) {
            active.or(other.active);
            inactive.or(other.inactive);
        }

        void addAll(int cells) {
            active.set(0, cells);
            inactive.set(0, cells);
        }
    }

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Graph graph;
    private final Cells cells;
    private final Live[] atStart;

    Liveness(Kernel kernel) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.graph = flow.acrossCalls();
        this.cells = new Cells(kernel.target());
        this.atStart = new Live[flow.blockCount()];
        for (int block = 0; block < atStart.length; block++) atStart[block] = new Live();
        // Later blocks first, and in sweeps, so that an inner loop is not solved anew for each change outside it.
        BitSet pending = new BitSet();
        pending.set(0, atStart.length);
        int block = atStart.length;
        while (!pending.isEmpty()) {
            block = pending.previousSetBit(block - 1);
            if (block < 0) block = pending.length() - 1;
            pending.clear(block);
            Live live = transfer(block);
            if (live.equals(atStart[block])) continue;
            atStart[block] = live;
            for (int predecessor : graph.predecessors(block)) pending.set(predecessor);
        }
    }

    /** The facts leave out this implicit operand. */
    static boolean usesFlatScratch(Instruction instruction) {
        return instruction.is(Kind.FLAT) || instruction.is(Kind.SCRATCH);
    }

    Live atEnd(int block) {
        Live live = new Live();
        for (int successor : graph.successors(block)) live.add(atStart[successor]);
        boolean returnsToCaller = flow.exit(block) == ControlFlow.Exit.RETURN
                && (!kernel.isEntry() || graph.successors(block).length == 0);
        if (returnsToCaller || (flow.endsInCall(block) && flow.callees(block).length == 0)) live.addAll(cells.count());
        return live;
    }

    /** Whether nothing that a block computes is live. */
    boolean isDead(int block) {
        Live live = atEnd(block);
        for (int at = flow.end(block) - 1; at >= flow.start(block); at--) {
            Instruction instruction = flow.code()[at];
            if (!Behaviour.isIdle(instruction) && stepBack(instruction, Behaviour.of(instruction), live)) return false;
        }
        return true;
    }

    private Live transfer(int block) {
        Live live = atEnd(block);
        boolean isUnmodelled = false;
        for (int at = flow.end(block) - 1; at >= flow.start(block); at--) {
            Instruction instruction = flow.code()[at];
            Behaviour behaviour = Behaviour.of(instruction);
            isUnmodelled |= behaviour.role() == Role.UNMODELLED;
            if (behaviour.role() != Role.SET_ASIDE) stepBack(instruction, behaviour, live);
        }
        if (isUnmodelled) live.addAll(cells.count());
        return live;
    }

    /** Moves to before an instruction, and says whether it is needed. */
    private boolean stepBack(Instruction instruction, Behaviour behaviour, Live live) {
        Role role = behaviour.role(instruction);
        boolean isNeeded = role != Role.COMPUTES && role != Role.LOADS;
        boolean writesExec = false;
        for (int write : instruction.writes()) {
            isNeeded |= overwrite(instruction, write, behaviour.writes(), live);
            writesExec |= Access.contains(write, Registers.EXEC_LO) || Access.contains(write, Registers.EXEC_HI);
        }
        if (writesExec) {
            live.active.or(live.inactive);
            live.inactive.or(live.active);
        }
        if (!isNeeded) return false;
        boolean allLanes = behaviour.readsAllLanes(instruction);
        for (int read : instruction.reads()) use(read, allLanes, live);
        if (usesFlatScratch(instruction)) use(FLAT_SCRATCH, false, live);
        return true;
    }

    /** Ends the lives that a write ends, and says whether anything of it is live. */
    private boolean overwrite(Instruction instruction, int write, Behaviour.Writes lanes, Live live) {
        boolean isVector = Registers.isVector(Access.first(write));
        boolean reachesInactive = !isVector || lanes != Behaviour.Writes.ACTIVE_LANES;
        int first = cells.first(write);
        int end = cells.end(write);
        boolean isLive = false;
        for (int cell = first; cell < end && !isLive; cell++) {
            isLive = live.active.get(cell) || (reachesInactive && live.inactive.get(cell));
        }
        if (isLive && !cells.merges(instruction, write) && !(isVector && lanes == Behaviour.Writes.ANY_LANES)) {
            live.active.clear(first, end);
            if (reachesInactive) live.inactive.clear(first, end);
        }
        return isLive;
    }

    private void use(int read, boolean allLanes, Live live) {
        live.active.set(cells.first(read), cells.end(read));
        if (allLanes) live.inactive.set(cells.first(read), cells.end(read));
    }
}
