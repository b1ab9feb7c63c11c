package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How the replay treats an instruction.
 *
 * @param isPlain whether it is work after which the wave goes on in order
 * @param stall the cause of a stall before it; for vector work, of the part in which the vector ALU was free
 * @param busy the cause of the rest of that stall, or null if it is no vector work
 * @param interlock how much of a gap before it may be a dependency
 * @param slot the cycles that its record takes when it is an immediate with nothing to wait for
 * @param matrixCycles for how long it keeps the matrix pipe
 * @param blame the cause of a wait for it
 * @param queues those of {@link InFlight} that it joins
 * @param limits pairs of a counter's ordinal and the value that it waits for
 */
@SuppressWarnings("ArrayRecordComponent") // Read for each record, and never compared.
record Traits(
        Role role,
        boolean isPlain,
        Cause stall,
        @Nullable Cause busy,
        int interlock,
        int slot,
        int matrixCycles,
        Cause blame,
        int[] queues,
        int[] limits) {
    enum Role {
        WORK,
        WAIT,
        BARRIER,
        NOP,
        SLEEP,
        END,
        TRAP
    }

    private static final int[] NONE = {};

    /** The most that the hardware's interlocks add to a producer's latency. It covers any gap in {@link ShortSteps}. */
    private static final int INTERLOCK_CYCLES = Long.SIZE;

    private static final int INTERLOCK_DISTANCE = 4;

    /** For records without an address. */
    static Traits of(Category category, Generation generation) {
        Role role = category == Category.IMMED ? Role.WAIT : category == Category.CONTEXT ? Role.TRAP : Role.WORK;
        Cause stall = switch (category) {
            case IMMED -> Cause.UNEXPLAINED_WAIT;
            case VMEM, FLAT, BVH -> Cause.MEMORY_BUSY;
            case LDS -> Cause.LDS_BUSY;
            case SMEM, SALU -> Cause.SCALAR_BUSY;
            default -> Cause.OTHER_STALL;
        };
        Cause busy = category == Category.VALU ? Cause.VALU_BUSY : null;
        boolean isPlain = role == Role.WORK && category != Category.JUMP && category != Category.MESSAGE;
        return new Traits(
                role, isPlain, stall, busy, 0, generation == Generation.GFX9 ? 4 : 1, 0, Cause.OTHER_WAIT, NONE, NONE);
    }

    static Traits of(Step step) {
        Generation generation = step.routine().target().generation();
        Timings timings = Timings.of(step.routine().target());
        Kind kind = step.kind();
        Role role = role(step);
        Wait wait = role == Role.WAIT ? WaitCodec.decode(step.instruction(), generation) : Wait.NONE;
        int slot = switch (role) {
            case NOP -> step.cost().issue();
            case BARRIER, SLEEP -> timings.get(Parameter.ISSUE_CYCLES);
            default -> timings.get(Parameter.IMMEDIATE_CYCLES);
        };
        return new Traits(
                role,
                role == Role.WORK && !kind.transfersControl() && kind != Kind.MESSAGE,
                role == Role.WAIT ? causeWithNothingInFlight(wait) : stall(step),
                kind == Kind.MATRIX ? Cause.MATRIX_BUSY : kind.isVectorAlu() ? Cause.VALU_BUSY : null,
                interlock(step),
                slot,
                step.cost().window(),
                blame(step),
                queues(step, generation),
                limits(wait));
    }

    private static Role role(Step step) {
        String mnemonic = step.line().mnemonic();
        if (mnemonic.equals("s_barrier") || mnemonic.equals("s_barrier_wait")) return Role.BARRIER;
        if (mnemonic.startsWith("s_sleep")) return Role.SLEEP;
        return switch (step.kind()) {
            case WAIT -> Role.WAIT;
            case NOP -> Role.NOP;
            case END -> Role.END;
            default -> Role.WORK;
        };
    }

    private static Cause causeWithNothingInFlight(Wait wait) {
        boolean isForAlu = !wait.isNone() && wait.counters().stream().allMatch(Counter::isAlu);
        return isForAlu ? Cause.DEPENDENCY : Cause.UNEXPLAINED_WAIT;
    }

    private static Cause stall(Step step) {
        Kind kind = step.kind();
        if (kind.isVectorMemory()) return Cause.MEMORY_BUSY;
        if (kind == Kind.LDS || kind == Kind.LDS_DIRECT) return Cause.LDS_BUSY;
        if (kind == Kind.SMEM) return Cause.SCALAR_BUSY;
        // On gfx9 a memory instruction often holds up the one after it, whatever that reads.
        Step earlier = step.routine().before(step);
        if (step.producer() != null && (earlier == null || !earlier.kind().isMemory())) return Cause.DEPENDENCY;
        return kind == Kind.SALU ? Cause.SCALAR_BUSY : Cause.OTHER_STALL;
    }

    /**
     * Besides a result that it reads, the hardware holds a memory instruction after any vector instruction, and a
     * scalar one after a vector instruction that writes a scalar register.
     */
    private static int interlock(Step step) {
        Step earlier = step.routine().before(step);
        if (earlier != null && earlier.line().mnemonic().equals("s_wait_alu")) return Integer.MAX_VALUE;
        Step producer = step.producer();
        if (producer != null) return INTERLOCK_CYCLES + producer.cost().latency();
        if (earlier != null && earlier.line().mnemonic().equals("s_delay_alu")) return INTERLOCK_CYCLES;
        for (int distance = 1; earlier != null && distance <= INTERLOCK_DISTANCE; distance++) {
            if (earlier.kind().isVectorAlu() && (step.kind().isMemory() || writesScalar(earlier)))
                return INTERLOCK_CYCLES;
            earlier = step.routine().before(earlier);
        }
        return 0;
    }

    private static boolean writesScalar(Step step) {
        return Arrays.stream(step.instruction().writes()).anyMatch(write -> !Registers.isVector(Access.first(write)));
    }

    private static Cause blame(Step step) {
        if (step.usesScratch()) return Cause.SCRATCH_WAIT;
        if (step.kind().isVectorMemory()) return Cause.GLOBAL_WAIT;
        return switch (step.kind()) {
            case LDS, LDS_DIRECT -> Cause.LDS_WAIT;
            case SMEM -> Cause.SCALAR_WAIT;
            default -> Cause.OTHER_WAIT;
        };
    }

    private static int[] queues(Step step, Generation generation) {
        int[] queues = NONE;
        for (Event event : Events.of(step.instruction(), generation)) {
            Counter counter = event.counter(generation);
            if (counter.isAlu()) continue;
            queues = Arrays.copyOf(queues, queues.length + 1);
            queues[queues.length - 1] = InFlight.queue(counter.ordinal(), event.isInOrder());
        }
        return queues;
    }

    private static int[] limits(Wait wait) {
        int[] limits = NONE;
        for (Counter counter : wait.counters()) {
            if (counter.isAlu()) continue;
            limits = Arrays.copyOf(limits, limits.length + 2);
            limits[limits.length - 2] = counter.ordinal();
            limits[limits.length - 1] = wait.limit(counter);
        }
        return limits;
    }
}
