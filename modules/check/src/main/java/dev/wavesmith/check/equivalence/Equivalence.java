package dev.wavesmith.check.equivalence;

import dev.wavesmith.check.equivalence.Pairing.Pair;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.VgprBanks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Compares a rewritten kernel with its original. Waits and hazards are the other checks' business. */
public final class Equivalence {
    private Equivalence() {}

    /** Compares without assuming anything of how lanes use LDS. */
    public static Comparison compare(Kernel original, Kernel rewrite) {
        return compare(original, rewrite, Lanes.MAY_SHARE);
    }

    public static Comparison compare(Kernel original, Kernel rewrite, Lanes lanes) {
        Optional<Discrepancy> header = Headers.compare(original, rewrite);
        if (header.isPresent()) return new Comparison(List.of(header.get()));
        Optional<Discrepancy> obstacle = Obstacles.find(rewrite).or(() -> Obstacles.find(original));
        if (obstacle.isPresent()) return unlessIdentical(original, rewrite, obstacle.get());

        Pairing pairing = Pairing.of(original, rewrite);
        Discrepancy mismatch = pairing.mismatch();
        if (mismatch != null) return unlessIdentical(original, rewrite, mismatch);
        Addresses oldAddresses = new Addresses(original, pairing.before());
        Addresses newAddresses = new Addresses(rewrite, pairing.after());
        obstacle = Optional.ofNullable(newAddresses.pinned())
                .or(() -> Optional.ofNullable(oldAddresses.pinned()))
                .flatMap(
                        pinned -> Obstacles.unknown(pinned, " makes an address that is right only while no code moves"))
                .or(() -> exposedBanks(original, rewrite, pairing));
        if (obstacle.isPresent()) return unlessIdentical(original, rewrite, obstacle.get());

        BlockComparer blocks = new BlockComparer(original, oldAddresses, rewrite, newAddresses, lanes);
        List<Discrepancy> discrepancies = new ArrayList<>();
        for (Pair pair : pairing.pairs()) blocks.compare(pair).ifPresent(discrepancies::add);
        discrepancies.sort(Comparator.comparingInt(Discrepancy::newBlock));
        return new Comparison(List.copyOf(discrepancies));
    }

    private static Comparison unlessIdentical(Kernel original, Kernel rewrite, Discrepancy obstacle) {
        return new Comparison(text(original).equals(text(rewrite)) ? List.of() : List.of(obstacle));
    }

    private static List<String> text(Kernel kernel) {
        return kernel.statements().stream()
                .filter(statement -> !(statement instanceof Directive))
                .map(Object::toString)
                .toList();
    }

    /** Bank switches are set aside, which is right only where all code that runs under them is understood. */
    private static Optional<Discrepancy> exposedBanks(Kernel original, Kernel rewrite, Pairing pairing) {
        if (original.target().generation() != Generation.GFX1250) return Optional.empty();
        ControlFlow oldFlow = original.flow();
        ControlFlow newFlow = rewrite.flow();
        int[] oldStates = VgprBanks.atBlockStarts(oldFlow);
        int[] newStates = VgprBanks.atBlockStarts(newFlow);
        for (Pair pair : pairing.pairs()) {
            int block = pair.newBlock();
            Instruction unmodelled = BlockComparer.unmodelled(newFlow, block);
            if (unmodelled != null && !isSameState(oldStates[pair.oldBlock()], newStates[block])) {
                return Obstacles.unknown(unmodelled, " is not understood, and may run with other register banks");
            }
            boolean leaves = newFlow.exit(block) == ControlFlow.Exit.RETURN
                    ? newFlow.acrossCalls().successors(block).length == 0 && !rewrite.isEntry()
                    : newFlow.endsInCall(block) && newFlow.callees(block).length == 0;
            if (leaves
                    && newFlow.end(block) > newFlow.start(block)
                    && !isSameState(
                            stateAtEnd(oldFlow, pair.oldBlock(), oldStates), stateAtEnd(newFlow, block, newStates))) {
                return Obstacles.unknown(newFlow.code()[newFlow.end(block) - 1], " may hand on other register banks");
            }
        }
        return Optional.empty();
    }

    private static int stateAtEnd(ControlFlow flow, int block, int[] states) {
        int state = states[block];
        for (int at = flow.start(block); at < flow.end(block); at++) state = VgprBanks.after(flow.code()[at], state);
        return state;
    }

    private static boolean isSameState(int one, int other) {
        return one == other && VgprBanks.isKnown(one);
    }
}
