package dev.wavesmith.isa.waits;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Instruction;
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
        if (instruction.isOpaque()) return List.of();
        Kind kind = instruction.opcode().kind();
        if (generation == Generation.GFX9 && (kind.isVectorAlu() || kind == Kind.SALU)) return List.of();
        List<Event> events = new ArrayList<>(3);
        addCompletion(instruction, generation, events);
        if (generation.atLeast(Generation.GFX12)) addExpertMode(instruction, generation, events);
        if (generation == Generation.GFX1250) addTranslation(instruction, events);
        else if (generation.atLeast(Generation.GFX11)) addScalarWrites(instruction, events);
        return events;
    }

    /** The kinds of event that have all finished when {@code instruction} issues, though no wait says so. */
    public static List<Event> drainedBy(Instruction instruction, Generation generation) {
        if (instruction.isOpaque() || !generation.atLeast(Generation.GFX12)) return List.of();
        if (instruction.is("s_barrier_wait")) return List.of(Event.BARRIER_RESULT);
        Kind kind = instruction.opcode().kind();
        if (generation == Generation.GFX1250) {
            // Scalar and vector addresses are never being translated at the same time.
            return kind == Kind.SMEM
                    ? List.of(Event.VMEM_ADDRESS)
                    : isTranslated(instruction) ? List.of(Event.SMEM_ADDRESS) : List.of();
        }
        boolean readsRegisterFile = kind == Kind.SMEM || kind == Kind.BUFFER || kind == Kind.IMAGE || kind == Kind.BVH;
        return readsRegisterFile ? SCALAR_WRITES : List.of();
    }

    private static void addCompletion(Instruction instruction, Generation generation, List<Event> events) {
        Opcode opcode = instruction.opcode();
        if (opcode.has(Trait.TENSOR_CNT)) events.add(Event.TENSOR);
        if (opcode.has(Trait.ASYNC_CNT))
            events.add(opcode.mnemonic().contains("_store_") ? Event.ASYNC_STORE : Event.ASYNC_LOAD);
        if (opcode.has(Trait.VM_CNT)) events.add(vectorMemory(instruction, generation));
        switch (opcode.kind()) {
            case FLAT, GLOBAL, SCRATCH -> {
                boolean isEarly = generation == Generation.GFX9 && opcode.kind() == Kind.FLAT;
                if (opcode.has(Trait.LGKM_CNT)) events.add(isEarly ? Event.FLAT_LDS : Event.LDS);
            }
            case LDS -> {
                if (isGds(instruction)) events.addAll(List.of(Event.GDS, Event.GDS_SOURCES));
                else if (opcode.has(Trait.LGKM_CNT)) events.add(Event.LDS);
            }
            case SMEM -> events.add(Event.SMEM);
            case LDS_DIRECT -> events.add(Event.LDS_DIRECT);
            case MESSAGE -> events.add(Event.MESSAGE);
            case EXPORT -> events.add(export(instruction));
            case BARRIER -> {
                if (instruction.is("s_get_barrier_state")) events.add(Event.SMEM);
                else if (instruction.writes().length > 0) events.add(Event.BARRIER_RESULT);
            }
            default -> {}
        }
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

    private static void addExpertMode(Instruction instruction, Generation generation, List<Event> events) {
        Opcode opcode = instruction.opcode();
        switch (opcode.kind()) {
            case MATRIX ->
                events.add(
                        generation == Generation.GFX12 || opcode.has(Trait.XDL) ? Event.VALU_MATRIX : Event.VALU_PLAIN);
            case TRANSCENDENTAL -> events.add(Event.VALU_TRANSCENDENTAL);
            case VALU ->
                events.add(
                        opcode.has(Trait.DOT)
                                ? Event.VALU_MATRIX
                                : opcode.has(Trait.DOUBLE) ? Event.VALU_DOUBLE : Event.VALU_PLAIN);
            case LDS -> events.add(Event.LDS_SOURCES);
            case FLAT, GLOBAL, SCRATCH -> events.add(Event.FLAT_SOURCES);
            case BUFFER, IMAGE, BVH -> events.add(Event.VMEM_SOURCES);
            default -> {}
        }
    }

    private static void addTranslation(Instruction instruction, List<Event> events) {
        if (instruction.is(Kind.SMEM)) events.add(Event.SMEM_ADDRESS);
        else if (isTranslated(instruction)) events.add(Event.VMEM_ADDRESS);
    }

    private static boolean isTranslated(Instruction instruction) {
        return instruction.has(Trait.VM_CNT) && (instruction.has(Trait.LOAD) || instruction.has(Trait.STORE));
    }

    private static void addScalarWrites(Instruction instruction, List<Event> events) {
        Encoding encoding = instruction.opcode().encoding();
        for (Event event : SCALAR_WRITES) {
            boolean isUnit = event == Event.SALU_SGPR
                    ? encoding.isScalar()
                    : instruction.opcode().kind().isVectorAlu();
            if (!isUnit) continue;
            for (int write : instruction.writes()) {
                if (event.guardsResult(write) && !events.contains(event)) events.add(event);
            }
        }
    }
}
