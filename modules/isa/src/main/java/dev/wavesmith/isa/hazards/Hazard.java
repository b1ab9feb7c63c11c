package dev.wavesmith.isa.hazards;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import java.util.List;

/** One row of {@code hazards.txt}, on one target. */
public final class Hazard {
    /** The {@link #shared} register of a rule that is about none. */
    public static final int NO_REGISTER = 0;
    /** The result of {@link #shared} if the rule does not hold. */
    public static final int UNRELATED = -1;

    /** When breaking the rule gives wrong results. */
    public enum Need {
        ALWAYS,
        /** Only if page faults are replayed (XNACK). */
        XNACK,
        /** LLVM keeps to it as a precaution. */
        ADVISED
    }

    /** One of the two instructions. */
    record Side(Group group, Part part) {}

    /** {@code constant}, plus the first instruction's passes over {@code passDivisor} unless that is 0. */
    record Spacing(int passDivisor, int constant, Clock clock) {}

    /** In the formats of an {@code f8f6f4} instruction, the two 8-bit ones come first. */
    private static final int LAST_8_BIT_FORMAT = 1;

    private final String name;
    private final Side first;
    private final Side second;
    private final Spacing spacing;
    private final Condition condition;
    private final Need need;
    private final boolean isLlvmOnly;
    private final Generation generation;

    Hazard(
            String name,
            Side first,
            Side second,
            Spacing spacing,
            Condition condition,
            Need need,
            boolean isLlvmOnly,
            Generation generation) {
        this.name = name;
        this.first = first;
        this.second = second;
        this.spacing = spacing;
        this.condition = condition;
        this.need = need;
        this.isLlvmOnly = isLlvmOnly;
        this.generation = generation;
    }

    /** Several rows may share a name. */
    public String name() {
        return name;
    }

    public Clock clock() {
        return spacing.clock();
    }

    public Need need() {
        return need;
    }

    /** Whether AMD's libraries do not keep to this rule of LLVM's. */
    public boolean isLlvmOnly() {
        return isLlvmOnly;
    }

    /** Whether a register that the two instructions share in this way can meet the rule. */
    boolean admits(boolean firstWrites, boolean secondWrites, boolean isVector) {
        return first.part().admits(firstWrites, isVector) && second.part().admits(secondWrites, isVector);
    }

    /** Whether the two instructions must share a register, of which at least one of them writes. */
    public boolean isAboutRegisters() {
        return first.part() != Part.NONE;
    }

    Group firstGroup() {
        return first.group();
    }

    Group secondGroup() {
        return second.group();
    }

    /** The ticks that must lie between two instructions of its groups; 0 if their operands do not meet the rule. */
    public int distance(Instruction earlier, Instruction later) {
        if (shared(earlier, later) == UNRELATED) return 0;
        return spacing.passDivisor() == 0 ? spacing.constant() : distance(passes(earlier));
    }

    /** The distance after a matrix instruction of so many passes. */
    int distance(int passes) {
        return spacing.constant() + (spacing.passDivisor() == 0 ? 0 : passes / spacing.passDivisor());
    }

    /** Whether the rule holds with these instructions between the two, in program order. Few rules ask. */
    public boolean holdsAcross(Instruction earlier, List<Instruction> between, Instruction later) {
        return !isSuperseded(earlier, between, later) && condition.holdsAcross(earlier, between, later, generation);
    }

    /** Matrix instructions write in order, so only the last one to write a register counts. */
    private boolean isSuperseded(Instruction earlier, List<Instruction> between, Instruction later) {
        if (!earlier.is(Kind.MATRIX) || first.part() != Part.RESULTS) return false;
        int used = shared(earlier, later);
        int from = Math.max(Access.first(used), Access.first(earlier.writes()[0]));
        int end = Math.min(Access.end(used), Access.end(earlier.writes()[0]));
        for (Instruction each : between) {
            if (each.is(Kind.MATRIX) && each.writes(from) && each.writes(end - 1)) return true;
        }
        return false;
    }

    /** The {@link Access} of {@code later} that meets the rule, {@link #NO_REGISTER} or {@link #UNRELATED}. */
    public int shared(Instruction earlier, Instruction later) {
        if (!condition.holdsFor(earlier, later)) return UNRELATED;
        if (!isAboutRegisters()) return NO_REGISTER;
        for (int write : later.writes()) {
            if (second.part().hasWrite(write) && meets(earlier, write)) return write;
        }
        for (int read : later.reads()) {
            if (second.part().hasRead(later, read) && meets(earlier, read)) return read;
        }
        return UNRELATED;
    }

    private boolean meets(Instruction earlier, int access) {
        for (int write : earlier.writes()) {
            if (Access.overlap(write, access) && first.part().hasWrite(write) && condition.holdsFor(write, access))
                return true;
        }
        for (int read : earlier.reads()) {
            if (Access.overlap(read, access) && first.part().hasRead(earlier, read)) return true;
        }
        return false;
    }

    /** {@link dev.wavesmith.isa.Opcode#latency}, with the input formats of an {@code f8f6f4} instruction applied. */
    public static int passes(Instruction matrix) {
        int passes = matrix.opcode().latency();
        if (!matrix.opcode().mnemonic().endsWith("_f8f6f4")) return passes;
        boolean isNarrow = (isNarrow(matrix, "cbsz") && isNarrow(matrix, "blgp"))
                || (isNarrow(matrix, "matrix_a_fmt") && isNarrow(matrix, "matrix_b_fmt"));
        return isNarrow ? passes / 2 : passes;
    }

    private static boolean isNarrow(Instruction matrix, String name) {
        Modifier format = matrix.modifier(name);
        if (format == null) return false;
        return format.text() == null
                ? format.value() > LAST_8_BIT_FORMAT
                : !format.valueText().endsWith("8");
    }

    @Override
    public String toString() {
        return name;
    }
}
