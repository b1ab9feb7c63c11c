package dev.wavesmith.check.equivalence;

import dev.wavesmith.check.equivalence.MemoryOrder.Offsets;
import dev.wavesmith.check.equivalence.MemoryOrder.Rules;
import dev.wavesmith.check.equivalence.Pairing.Pair;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the paired blocks of two kernels. */
final class BlockComparer {
    private static final int NONE = -1;

    private final Kernel original;
    private final ControlFlow oldFlow;
    private final ControlFlow newFlow;
    private final Addresses oldAddresses;
    private final Addresses newAddresses;
    private final Lanes lanes;
    private final Cells cells;
    private final BlockRun before;
    private final BlockRun after;
    /** Solved only if some block leaves a register different. */
    private @Nullable Liveness liveness;

    BlockComparer(Kernel original, Addresses oldAddresses, Kernel rewrite, Addresses newAddresses, Lanes lanes) {
        this.original = original;
        this.oldFlow = original.flow();
        this.newFlow = rewrite.flow();
        this.oldAddresses = oldAddresses;
        this.newAddresses = newAddresses;
        this.lanes = lanes;
        this.cells = new Cells(original.target());
        this.before = new BlockRun(original, oldAddresses, cells);
        this.after = new BlockRun(rewrite, newAddresses, cells);
    }

    Optional<Discrepancy> compare(Pair pair) {
        Instruction unmodelled = unmodelled(newFlow, pair.newBlock());
        if (unmodelled == null) unmodelled = unmodelled(oldFlow, pair.oldBlock());
        // Raw words may be parts of one instruction, so not even a wait may come between them.
        if (isSameSequence(pair, unmodelled == null || !unmodelled.isOpaque())) return Optional.empty();
        if (unmodelled != null) {
            String reason = unmodelled.isOpaque() ? " is not understood" : " may use any register";
            return found(
                    pair,
                    Verdict.UNKNOWN,
                    unmodelled,
                    Explanation.quote(unmodelled) + reason + ", and its block has changed");
        }

        if (agree(pair, Offsets.NEVER)) return Optional.empty();
        boolean agreePerLane = agree(pair, Offsets.WITHIN_A_LANE);
        if (agreePerLane && (lanes == Lanes.INDEPENDENT || agree(pair, Offsets.ACROSS_LANES))) return Optional.empty();
        Explanation.Cause cause =
                explain(pair, new Rules(true, agreePerLane ? Offsets.ACROSS_LANES : Offsets.WITHIN_A_LANE));
        if (!agreePerLane) return found(pair, Verdict.DIFFERS, cause.at(), cause.message());
        return found(
                pair,
                Verdict.UNKNOWN,
                cause.at(),
                cause.message()
                        + "; their offsets are apart, so this is the same unless lanes pass data to each other without a barrier");
    }

    /** The block's first opaque instruction, or else its first that may use any register. */
    static @Nullable Instruction unmodelled(ControlFlow flow, int block) {
        Instruction found = null;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            if (instruction.isOpaque()) return instruction;
            if (found == null && Behaviour.of(instruction).role() == Behaviour.Role.UNMODELLED) found = instruction;
        }
        return found;
    }

    private boolean isSameSequence(Pair pair, boolean setsWaitsAside) {
        int oldAt = oldFlow.start(pair.oldBlock());
        int newAt = newFlow.start(pair.newBlock());
        int oldEnd = oldFlow.end(pair.oldBlock());
        int newEnd = newFlow.end(pair.newBlock());
        for (; ; oldAt++, newAt++) {
            while (setsWaitsAside && oldAt < oldEnd && Behaviour.isSetAside(oldFlow.code()[oldAt])) oldAt++;
            while (setsWaitsAside && newAt < newEnd && Behaviour.isSetAside(newFlow.code()[newAt])) newAt++;
            if (oldAt == oldEnd || newAt == newEnd) return oldAt == oldEnd && newAt == newEnd;
            if (!Shape.same(oldFlow.code()[oldAt], newFlow.code()[newAt])) return false;
            if (oldAddresses.meaning(oldAt) != newAddresses.meaning(newAt)) return false;
        }
    }

    private boolean agree(Pair pair, Offsets offsets) {
        // Printing may have dropped the comments that hold the tokens.
        return agree(pair, new Rules(true, offsets)) || agree(pair, new Rules(false, offsets));
    }

    private boolean agree(Pair pair, Rules rules) {
        before.run(pair.oldBlock(), rules);
        after.run(pair.newBlock(), rules);
        return before.effects() == after.effects() && firstLiveDifference(pair) == NONE;
    }

    private Explanation.Cause explain(Pair pair, Rules rules) {
        Explanation explanation =
                new Explanation(before.trace(pair.oldBlock(), rules), after.trace(pair.newBlock(), rules));
        if (before.effects() != after.effects()) return explanation.ofEffects();
        return explanation.ofRegister(cells.register(firstLiveDifference(pair)));
    }

    /** A cell that the blocks just run leave different in lanes that are live. */
    private int firstLiveDifference(Pair pair) {
        Liveness.Live live = null;
        for (BlockRun run : new BlockRun[] {after, before}) {
            for (int cell : run.values().writtenCells()) {
                if (before.values().allLanes(cell) == after.values().allLanes(cell)) continue;
                if (liveness == null) liveness = new Liveness(original);
                if (live == null) live = liveness.atEnd(pair.oldBlock());
                if (differs(cell, live.active().get(cell), live.inactive().get(cell))) return cell;
            }
        }
        return NONE;
    }

    /** For a cell that differs in some lane. */
    private boolean differs(int cell, boolean inActive, boolean inInactive) {
        if (!inActive && !inInactive) return false;
        long exec = before.exec();
        if ((inActive && inInactive) || !cells.isVector(cell) || exec != after.exec()) return true;
        return inActive
                ? before.values().activeLanes(cell, exec) != after.values().activeLanes(cell, exec)
                : before.values().inactiveLanes(cell, exec) != after.values().inactiveLanes(cell, exec);
    }

    private static Optional<Discrepancy> found(Pair pair, Verdict verdict, @Nullable Instruction at, String message) {
        return Optional.of(new Discrepancy(verdict, pair.oldBlock(), pair.newBlock(), at, message));
    }
}
