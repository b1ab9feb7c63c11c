package dev.wavesmith.isa.hazards;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.List;

/** What else must be true for a hazard rule to hold. */
enum Condition {
    ALWAYS,
    /** The two operands are exactly the same registers. */
    SAME,
    /** The two operands overlap, and are not the same. */
    SHIFTED,
    OTHER_OPCODE,
    SAME_HWREG,
    /** Both are scalar memory instructions, or neither is. */
    SAME_UNIT,

    // The rest depend on the instructions between the two.
    DGEMM_BETWEEN,
    /** At most one transcendental lies between. */
    ONE_TRANS,
    /** The second reads one VGPR from before a scalar write of EXEC and one from after it. */
    EXEC_BETWEEN,
    /** The second's own wait for {@code va_vdst} does not reach the first. */
    UNCOUNTED,
    /** The second has no wait of its own for {@code vm_vsrc}. */
    UNWAITED;

    private static final int MOST_VALUS_AROUND_EXEC = 2;
    private static final int MOST_VALUS_BEFORE_READER = 4;

    boolean holdsFor(int firstAccess, int secondAccess) {
        if (this != SAME && this != SHIFTED) return true;
        boolean isSame = Access.first(firstAccess) == Access.first(secondAccess)
                && Access.count(firstAccess) == Access.count(secondAccess);
        return isSame == (this == SAME);
    }

    boolean holdsFor(Instruction first, Instruction second) {
        return switch (this) {
            case OTHER_OPCODE -> !first.opcode().equals(second.opcode());
            case SAME_UNIT -> first.is(Kind.SMEM) == second.is(Kind.SMEM);
            case SAME_HWREG -> Group.hardwareRegister(first) == Group.hardwareRegister(second);
            default -> true;
        };
    }

    boolean holdsAcross(Instruction first, List<Instruction> between, Instruction second, Generation generation) {
        return switch (this) {
            case DGEMM_BETWEEN -> between.stream().anyMatch(each -> each.has(Trait.DGEMM));
            case ONE_TRANS -> transcendentals(between) <= 1;
            case EXEC_BETWEEN -> forwardsInPart(first, vectorAndExec(between), second);
            case UNCOUNTED -> {
                boolean isInOrder = !first.is(Kind.TRANSCENDENTAL) && transcendentals(between) == 0;
                long younger = between.stream().filter(Clock::isVectorAlu).count();
                yield WaitCodec.decode(second, generation).limit(Counter.VA_VDST) > (isInOrder ? younger : 0);
            }
            case UNWAITED -> WaitCodec.decode(second, generation).limit(Counter.VM_VSRC) > 0;
            default -> true;
        };
    }

    private static long transcendentals(List<Instruction> code) {
        return code.stream().filter(each -> each.is(Kind.TRANSCENDENTAL)).count();
    }

    private static List<Instruction> vectorAndExec(List<Instruction> code) {
        return code.stream()
                .filter(each -> Clock.isVectorAlu(each) || each.writes(Registers.EXEC_LO))
                .toList();
    }

    private static boolean forwardsInPart(Instruction first, List<Instruction> between, Instruction second) {
        int lastSource = -1;
        for (int i = 0; i < between.size(); i++) {
            if (writesVectorIn(between.get(i), first.writes())) return false;
            if (writesVectorIn(between.get(i), second.reads())) lastSource = i;
        }
        if (lastSource < 0) return false;
        long before = between.subList(0, lastSource).stream()
                .filter(Clock::isVectorAlu)
                .count();
        long after = between.subList(lastSource + 1, between.size()).stream()
                .filter(Clock::isVectorAlu)
                .count();
        boolean changesExec = before < lastSource;
        return changesExec && before <= MOST_VALUS_AROUND_EXEC && after <= MOST_VALUS_BEFORE_READER;
    }

    private static boolean writesVectorIn(Instruction instruction, int[] accesses) {
        for (int write : instruction.writes()) {
            if (Registers.isVector(Access.first(write)) && Access.overlap(accesses, write)) return true;
        }
        return false;
    }
}
