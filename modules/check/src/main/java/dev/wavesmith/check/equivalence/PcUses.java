package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * Follows the value of an {@code s_getpc} that no label is added to. Hand-written kernels take it only to prefetch
 * their own code, perhaps after keeping it in the lanes of a VGPR, and then no result depends on where code lies.
 */
final class PcUses {
    private static final int LANES = 64;

    private final Kernel kernel;
    private final ControlFlow flow;

    /** The scalar registers that may hold something of the address, and past them the VGPRs' lanes that may. */
    private BitSet tainted = new BitSet();

    private PcUses(Kernel kernel) {
        this.kernel = kernel;
        this.flow = kernel.flow();
    }

    static boolean onlyPrefetch(Kernel kernel, int pc) {
        return kernel.flow().code()[pc].is(Kind.SALU) && new PcUses(kernel).follow(pc);
    }

    private boolean follow(int pc) {
        Map<Integer, BitSet> atStarts = new HashMap<>(Map.of(flow.blockOf(pc), new BitSet()));
        TreeSet<Integer> pending = new TreeSet<>(atStarts.keySet());
        for (Integer block = pending.pollFirst(); block != null; block = pending.pollFirst()) {
            tainted = (BitSet) Objects.requireNonNull(atStarts.get(block)).clone();
            for (int at = flow.start(block); at < flow.end(block); at++) {
                if (!tainted.isEmpty() && !step(flow.code()[at])) return false;
                if (at == pc) mark(flow.code()[at].writes(), true);
            }
            if (!tainted.isEmpty() && leaves(block)) return false;
            for (int next : flow.acrossCalls().successors(block)) {
                BitSet known = atStarts.computeIfAbsent(next, _ -> new BitSet());
                int before = known.cardinality();
                known.or(tainted);
                if (known.cardinality() != before) pending.add(next);
            }
        }
        return true;
    }

    private boolean leaves(int block) {
        if (flow.endsInCall(block)) return flow.callees(block).length == 0;
        return flow.exit(block) == ControlFlow.Exit.RETURN
                && (!kernel.isEntry() || flow.acrossCalls().successors(block).length == 0);
    }

    /** False if the address may reach a result here. */
    private boolean step(Instruction instruction) {
        Behaviour.Role role = Behaviour.of(instruction).role();
        if (role == Behaviour.Role.SET_ASIDE || role == Behaviour.Role.UNMODELLED)
            return role == Behaviour.Role.SET_ASIDE;
        long lane = instruction.constant(2, -1);
        if (lane >= 0 && lane < instruction.waveSize() && instruction.is("v_readlane_b32")) {
            mark(instruction.writes(), tainted.get(lane(Access.first(instruction.reads()[0]), lane)));
        } else if (lane >= 0 && lane < instruction.waveSize() && instruction.is("v_writelane_b32")) {
            boolean isAddress =
                    instruction.operands().get(1) instanceof Operand.Register source && tainted.get(source.first());
            tainted.set(lane(Access.first(instruction.writes()[0]), lane), isAddress);
        } else {
            boolean readsAddress = Arrays.stream(instruction.reads()).anyMatch(this::isTainted);
            if (readsAddress && !(instruction.is(Kind.SALU) && role == Behaviour.Role.COMPUTES)) return false;
            mark(instruction.writes(), readsAddress);
        }
        return true;
    }

    private boolean isTainted(int access) {
        boolean isVector = Registers.isVector(Access.first(access));
        int next = tainted.nextSetBit(isVector ? lane(Access.first(access), 0) : Access.first(access));
        return next >= 0 && next < (isVector ? lane(Access.end(access), 0) : Access.end(access));
    }

    /** A vector write may leave any lane as it was. */
    private void mark(int[] writes, boolean isAddress) {
        for (int write : writes) {
            if (!Registers.isVector(Access.first(write)) && (isAddress || !Access.merges(write)))
                tainted.set(Access.first(write), Access.end(write), isAddress);
        }
    }

    private static int lane(int register, long lane) {
        return Registers.COUNT + register * LANES + (int) lane;
    }
}
