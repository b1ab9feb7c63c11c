package dev.wavesmith.isa.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.List;

/** Which {@link Event events} an instruction raises, and which ones the hardware waits for before it. */
public final class Events {
    private static final List<Event> SCALAR_WRITES = List.of(Event.SALU_SGPR, Event.VALU_SGPR, Event.VALU_VCC);

    private Events() {}

    /**
     * The events that an instruction raises; none if it is opaque. All of them count, but some guard their registers
     * only in some modes: see {@link WaveMode#enables}.
     */
    public static List<Event> of(Instruction instruction, Generation generation) {
        long mask = maskOf(instruction, generation);
        if (mask == 0) return List.of();
        List<Event> events = new ArrayList<>(Long.bitCount(mask));
        for (long rest = mask; rest != 0; rest &= rest - 1) events.add(Event.first(rest));
        return events;
    }

    /** As {@link #of}, as a mask of {@link Event#bit bits}. */
    public static long maskOf(Instruction instruction, Generation generation) {
        if (instruction.isOpaque()) return 0;
        Kind kind = instruction.opcode().kind();
        long events = kind.isVectorAlu() || kind == Kind.SALU ? 0 : completion(instruction, generation);
        if (generation.atLeast(Generation.GFX12)) events |= expertMode(instruction.opcode(), generation);
        if (generation == Generation.GFX1250) return events | translation(instruction);
        return generation.atLeast(Generation.GFX11) ? events | scalarWrites(instruction) : events;
    }

    /** The kinds of event that have all finished when {@code instruction} issues, though no wait says so. */
    public static List<Event> drainedBy(Instruction instruction, Generation generation) {
        if (instruction.isOpaque() || !generation.atLeast(Generation.GFX12)) return List.of();
        Kind kind = instruction.opcode().kind();
        if (kind == Kind.BARRIER && instruction.is("s_barrier_wait")) return List.of(Event.BARRIER_RESULT);
        if (generation == Generation.GFX1250) {
            // Scalar and vector addresses are never being translated at the same time.
            return kind == Kind.SMEM
                    ? List.of(Event.VMEM_ADDRESS)
                    : isTranslated(instruction) ? List.of(Event.SMEM_ADDRESS) : List.of();
        }
        boolean readsRegisterFile = kind == Kind.SMEM || kind == Kind.BUFFER || kind == Kind.IMAGE || kind == Kind.BVH;
        return readsRegisterFile ? SCALAR_WRITES : List.of();
    }

    private static long completion(Instruction instruction, Generation generation) {
        Opcode opcode = instruction.opcode();
        long events = 0;
        if (opcode.has(Trait.TENSOR_CNT)) events |= Event.TENSOR.bit();
        if (opcode.has(Trait.ASYNC_CNT)) {
            events |= (opcode.mnemonic().contains("_store_") ? Event.ASYNC_STORE : Event.ASYNC_LOAD).bit();
        }
        if (opcode.has(Trait.VM_CNT))
            events |= vectorMemory(instruction, generation).bit();
        return events | otherCompletion(instruction, generation);
    }

    private static long otherCompletion(Instruction instruction, Generation generation) {
        Opcode opcode = instruction.opcode();
        long lds = opcode.has(Trait.LGKM_CNT) ? Event.LDS.bit() : 0;
        return switch (opcode.kind()) {
            case FLAT -> generation == Generation.GFX9 && lds != 0 ? Event.FLAT_LDS.bit() : lds;
            case GLOBAL, SCRATCH -> lds;
            case LDS -> isGds(instruction) ? Event.GDS.bit() | Event.GDS_SOURCES.bit() : lds;
            case SMEM -> Event.SMEM.bit();
            case LDS_DIRECT -> Event.LDS_DIRECT.bit();
            case MESSAGE -> Event.MESSAGE.bit();
            case EXPORT -> export(instruction).bit();
            case BARRIER -> {
                if (instruction.is("s_get_barrier_state")) yield Event.SMEM.bit();
                yield instruction.writes().length > 0 ? Event.BARRIER_RESULT.bit() : 0;
            }
            default -> 0;
        };
    }

    /** Whether an LDS instruction goes to the global data share. */
    public static boolean isGds(Instruction instruction) {
        return instruction.has("gds") || instruction.has(Trait.GWS);
    }

    private static Event vectorMemory(Instruction instruction, Generation generation) {
        Opcode opcode = instruction.opcode();
        if (opcode.kind() == Kind.BUFFER && !opcode.has(Trait.LOAD) && !opcode.has(Trait.STORE)) return Event.CACHE;
        if (generation == Generation.GFX9) return opcode.kind() == Kind.FLAT ? Event.FLAT_VMEM : Event.VMEM_LOAD;
        boolean returnsNothing =
                opcode.has(Trait.STORE) && instruction.writes().length == 0 && !instruction.transfersLds();
        if (returnsNothing || opcode.mnemonic().startsWith("global_wb")) return Event.VMEM_STORE;
        if (!generation.atLeast(Generation.GFX12)) return Event.VMEM_LOAD;
        return opcode.kind() == Kind.BVH ? Event.BVH : opcode.has(Trait.SAMPLER) ? Event.SAMPLE : Event.VMEM_LOAD;
    }

    private static Event export(Instruction instruction) {
        String target = instruction.operands().isEmpty()
                ? ""
                : instruction.operands().getFirst().toString();
        return target.startsWith("pos")
                ? Event.EXPORT_POSITION
                : target.startsWith("param") ? Event.EXPORT_PARAMETER : Event.EXPORT_OTHER;
    }

    private static long expertMode(Opcode opcode, Generation generation) {
        return switch (opcode.kind()) {
            case MATRIX ->
                (generation == Generation.GFX12 || opcode.has(Trait.XDL) ? Event.VALU_MATRIX : Event.VALU_PLAIN).bit();
            case TRANSCENDENTAL -> Event.VALU_TRANSCENDENTAL.bit();
            case VALU -> {
                if (opcode.has(Trait.DOT)) yield Event.VALU_MATRIX.bit();
                yield (opcode.has(Trait.DOUBLE) ? Event.VALU_DOUBLE : Event.VALU_PLAIN).bit();
            }
            case LDS -> Event.LDS_SOURCES.bit();
            case FLAT, GLOBAL, SCRATCH -> Event.FLAT_SOURCES.bit();
            case BUFFER, IMAGE, BVH -> Event.VMEM_SOURCES.bit();
            default -> 0;
        };
    }

    private static long translation(Instruction instruction) {
        if (instruction.is(Kind.SMEM)) return Event.SMEM_ADDRESS.bit();
        return isTranslated(instruction) ? Event.VMEM_ADDRESS.bit() : 0;
    }

    private static boolean isTranslated(Instruction instruction) {
        return instruction.has(Trait.VM_CNT) && (instruction.has(Trait.LOAD) || instruction.has(Trait.STORE));
    }

    private static long scalarWrites(Instruction instruction) {
        boolean isScalar = instruction.opcode().encoding().isScalar();
        if (!isScalar && !instruction.opcode().kind().isVectorAlu()) return 0;
        long events = 0;
        for (int write : instruction.writes()) {
            Event event = isScalar
                    ? Event.SALU_SGPR
                    : Registers.isVcc(Access.first(write)) ? Event.VALU_VCC : Event.VALU_SGPR;
            if (event.guardsResult(write)) events |= event.bit();
        }
        return events;
    }
}
