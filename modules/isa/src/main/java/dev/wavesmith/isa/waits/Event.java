package dev.wavesmith.isa.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.List;

/** A kind of unfinished work that a {@link Counter} counts. {@link Events} says which ones an instruction raises. */
public enum Event {
    /** On gfx9 also a store; before gfx12 also a sample or a ray query. */
    VMEM_LOAD(Counter.LOAD, Order.IN_ORDER, Stage.DONE),
    VMEM_STORE(Counter.STORE, Order.IN_ORDER, Stage.DONE),
    SAMPLE(Counter.SAMPLE, Order.IN_ORDER, Stage.DONE),
    BVH(Counter.BVH, Order.IN_ORDER, Stage.DONE),
    /** A buffer instruction that writes back or invalidates a cache. */
    CACHE(Counter.LOAD, Order.ANY, Stage.DONE),
    /** On gfx9 a flat instruction counts twice, and the count for the memory that it does not use falls early. */
    FLAT_VMEM(Counter.LOAD, Order.ANY, Stage.DONE),
    FLAT_LDS(Counter.DS, Order.ANY, Stage.DONE),
    LDS(Counter.DS, Order.IN_ORDER, Stage.DONE),
    GDS(Counter.DS, Order.IN_ORDER, Stage.DONE),
    SMEM(Counter.KM, Order.ANY, Stage.DONE),
    MESSAGE(Counter.KM, Order.IN_ORDER, Stage.DONE),
    /** A barrier instruction's answer in SCC. */
    BARRIER_RESULT(Counter.KM, Order.IN_ORDER, Stage.DONE),
    LDS_DIRECT(Counter.EXP, Order.IN_ORDER, Stage.DONE),
    ASYNC_LOAD(Counter.ASYNC, Order.IN_ORDER, Stage.DONE),
    ASYNC_STORE(Counter.ASYNC, Order.IN_ORDER, Stage.DONE),
    TENSOR(Counter.TENSOR, Order.IN_ORDER, Stage.DONE),

    EXPORT_POSITION(Counter.EXP, Order.IN_ORDER, Stage.SENT),
    EXPORT_PARAMETER(Counter.EXP, Order.IN_ORDER, Stage.SENT),
    EXPORT_OTHER(Counter.EXP, Order.IN_ORDER, Stage.SENT),
    GDS_SOURCES(Counter.EXP, Order.IN_ORDER, Stage.SENT),

    VMEM_ADDRESS(Counter.X, Order.IN_ORDER, Stage.TRANSLATED),
    SMEM_ADDRESS(Counter.X, Order.ANY, Stage.TRANSLATED),

    LDS_SOURCES(Counter.VM_VSRC, Order.IN_ORDER, Stage.READ),
    FLAT_SOURCES(Counter.VM_VSRC, Order.IN_ORDER, Stage.READ),
    VMEM_SOURCES(Counter.VM_VSRC, Order.IN_ORDER, Stage.READ),

    VALU_PLAIN(Counter.VA_VDST, Order.IN_ORDER, Stage.COMPUTED),
    VALU_DOUBLE(Counter.VA_VDST, Order.IN_ORDER, Stage.COMPUTED),
    VALU_TRANSCENDENTAL(Counter.VA_VDST, Order.IN_ORDER, Stage.COMPUTED),
    VALU_MATRIX(Counter.VA_VDST, Order.IN_ORDER, Stage.COMPUTED),

    /** These three are writes to an SGPR that {@link WaveMode#isExposed is exposed}. */
    SALU_SGPR(Counter.SA_SDST, Order.ANY, Stage.COMMITTED),
    VALU_SGPR(Counter.VA_SDST, Order.ANY, Stage.COMMITTED),
    VALU_VCC(Counter.VA_VCC, Order.ANY, Stage.COMMITTED);

    private static final Event[] VALUES = values();
    public static final List<Event> ALL = List.of(VALUES);

    /** A VALU instruction may overwrite a WMMA's input after 8 others; a load surely may after twice as many. */
    public static final int VALUS_UNTIL_INPUTS_ARE_READ = 16;

    private enum Order {
        IN_ORDER,
        ANY
    }

    /** How far its instruction has come when an event finishes. The memory stages are in the order they are reached. */
    public enum Stage {
        /** An ALU instruction has written its VGPRs. */
        COMPUTED,
        /** An ALU instruction's scalar result has reached the register file. */
        COMMITTED,
        /** A memory instruction has read its VGPRs. */
        READ,
        /** An export has read its VGPRs and EXEC. */
        SENT,
        /** Its addresses are translated, so it will not be replayed and needs none of its sources again. */
        TRANSLATED,
        /** Its results have arrived. */
        DONE
    }

    private final Counter counter;
    private final Order order;
    private final Stage stage;

    Event(Counter counter, Order order, Stage stage) {
        this.counter = counter;
        this.order = order;
        this.stage = stage;
    }

    public Counter counter(Generation generation) {
        return counter == Counter.KM && !generation.atLeast(Generation.GFX12) ? Counter.DS : counter;
    }

    /** Its place in a set of events that is kept as a mask. */
    public long bit() {
        return 1L << ordinal();
    }

    /** The first event in a mask. Those that tell that an instruction is {@link Stage#DONE done} come first. */
    public static Event first(long mask) {
        return VALUES[Long.numberOfTrailingZeros(mask)];
    }

    /** Whether events of this kind finish in the order of issue. If not, only a wait for 0 covers one. */
    public boolean isInOrder() {
        return order == Order.IN_ORDER;
    }

    public Stage stage() {
        return stage;
    }

    /** Whether this event has finished once {@code other}, of the same instruction, has. */
    public boolean isImpliedBy(Event other) {
        return other == this || (stage.compareTo(Stage.READ) >= 0 && other.stage.compareTo(stage) > 0);
    }

    /** How much the instruction adds to the counter: a scaled WMMA is two instructions in one. */
    public int weight(Instruction instruction) {
        return this == VALU_MATRIX && instruction.opcode().mnemonic().startsWith("v_wmma_scale") ? 2 : 1;
    }

    /** Whether one of its instruction's writes has yet to happen until the event finishes. */
    public boolean guardsResult(int write) {
        int register = Access.first(write);
        return switch (stage) {
            case DONE -> true;
            case COMPUTED -> Registers.isVector(register);
            case COMMITTED ->
                WaveMode.canBeExposed(register)
                        && (this == SALU_SGPR || Registers.isVcc(register) == (this == VALU_VCC));
            case READ, SENT, TRANSLATED -> false;
        };
    }

    /** Whether one of its instruction's reads may still happen until the event finishes. */
    public boolean guardsSource(int read) {
        int register = Access.first(read);
        return switch (stage) {
            case READ -> Registers.isVector(register);
            case SENT -> Registers.isVector(register) || Registers.isExec(register);
            case TRANSLATED -> register != Registers.MODE;
            // LLVM 22 guards no ALU sources at all, and only a matrix instruction reads its own for long.
            case COMPUTED -> this == VALU_MATRIX && Registers.isVector(register);
            case DONE, COMMITTED -> false;
        };
    }

    /** Whether {@code later} must wait for the event before it reads a guarded result. */
    public boolean delaysRead(Instruction later) {
        boolean isVectorAlu = later.opcode().kind().isVectorAlu();
        return switch (stage) {
            case COMPUTED -> !isVectorAlu;
            case COMMITTED ->
                isVectorAlu || (this == SALU_SGPR && later.opcode().encoding().isScalar());
            case DONE, READ, SENT, TRANSLATED -> true;
        };
    }

    /** Whether {@code later} must wait for this event of {@code earlier} before it writes a guarded register. */
    public boolean delaysWrite(Instruction earlier, Instruction later, Generation generation) {
        return switch (stage) {
            case COMPUTED -> !later.opcode().kind().isVectorAlu();
            case COMMITTED -> false;
            case DONE -> !writesInOrder(earlier, later, generation);
            case READ, SENT, TRANSLATED -> true;
        };
    }

    /** Whether the hardware itself makes the wait that {@code later} needs for a register that this event guards. */
    public boolean isAwaitedBy(Instruction later, Generation generation) {
        return this == VMEM_ADDRESS && (Events.maskOf(later, generation) & bit()) != 0;
    }

    private boolean writesInOrder(Instruction earlier, Instruction later, Generation generation) {
        if (this == LDS) return earlier.is(Kind.LDS) && later.is(Kind.LDS) && !later.has("gds");
        if ((this != VMEM_LOAD && this != FLAT_VMEM) || generation.atLeast(Generation.GFX12)) return false;
        // What an earlier flat load takes from LDS is another event.
        return later.opcode().kind().isVectorMemory()
                && !later.is(Kind.FLAT)
                && earlier.is(Kind.BVH) == later.is(Kind.BVH)
                && earlier.has(Trait.SAMPLER) == later.has(Trait.SAMPLER);
    }
}
