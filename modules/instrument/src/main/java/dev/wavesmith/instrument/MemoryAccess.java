package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.AddressTrace.Space;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An instruction that reads or writes memory.
 *
 * @param operation {@code load}, {@code store}, {@code atomic}, {@code permute} or {@code bpermute}
 * @param address a pointer; a permute's index; or a buffer's descriptor, index if it has one, and two offsets
 * @param data an operand with the type of what is moved
 */
record MemoryAccess(Instruction instruction, Kind kind, String operation, List<Operand> address, Operand data) {
    static final String LOAD = "load";

    /** Where an access goes, and how its address is traced if it can be. */
    enum Kind {
        GLOBAL,
        LDS,
        SCRATCH,
        /** Constant memory, fat buffer pointers, and loads from a buffer straight into LDS. */
        OTHER_VECTOR_MEMORY,
        BUFFER,
        STRUCT_BUFFER,
        PERMUTE;

        boolean isVectorMemory() {
            return this != LDS && this != SCRATCH && this != PERMUTE;
        }
    }

    private static final String PREFIX = "llvm.amdgcn.";
    private static final Map<String, Kind> BUFFER_PREFIXES = Map.of(
            PREFIX + "raw.buffer.", Kind.BUFFER,
            PREFIX + "raw.ptr.buffer.", Kind.BUFFER,
            PREFIX + "struct.buffer.", Kind.STRUCT_BUFFER,
            PREFIX + "struct.ptr.buffer.", Kind.STRUCT_BUFFER);
    private static final Map<Integer, Kind> ADDRESS_SPACES =
            Map.of(0, Kind.GLOBAL, 1, Kind.GLOBAL, 3, Kind.LDS, 5, Kind.SCRATCH);

    static Optional<MemoryAccess> of(Instruction instruction) {
        return switch (instruction.opcode()) {
            case LOAD, "store" -> Optional.of(throughPointer(instruction, instruction.opcode(), 1));
            case "atomicrmw", "cmpxchg" -> Optional.of(throughPointer(instruction, "atomic", 0));
            case "call" -> ofIntrinsic(instruction, instruction.callee());
            default -> Optional.empty();
        };
    }

    /** The operation of an access to vector memory. A plain load or store is told without reading its operands. */
    static Optional<String> vectorOperation(Instruction instruction) {
        if (!instruction.is(LOAD) && !instruction.is("store")) {
            return of(instruction)
                    .filter(access -> access.kind.isVectorMemory())
                    .map(MemoryAccess::operation);
        }
        return kindOf(instruction.accessedSpace()).isVectorMemory()
                ? Optional.of(instruction.opcode())
                : Optional.empty();
    }

    /** The layout of its address trace, if the options ask for one. */
    Optional<Space> tracedAs(MarkerOptions options) {
        Optional<Space> space = switch (kind) {
            case GLOBAL -> Optional.of(Space.GLOBAL);
            case LDS -> Optional.of(Space.LDS);
            case BUFFER -> Optional.of(Space.BUFFER);
            case STRUCT_BUFFER -> Optional.of(Space.STRUCT_BUFFER);
            case PERMUTE -> Optional.of(Space.PERMUTE);
            case SCRATCH, OTHER_VECTOR_MEMORY -> Optional.empty();
        };
        return (kind.isVectorMemory() ? options.traceMemory() : options.traceLds()) ? space : Optional.empty();
    }

    private static Kind kindOf(int addressSpace) {
        return ADDRESS_SPACES.getOrDefault(addressSpace, Kind.OTHER_VECTOR_MEMORY);
    }

    private static MemoryAccess throughPointer(Instruction instruction, String operation, int pointerIndex) {
        List<Operand> operands = instruction.operands();
        if (operands.size() < 2 || operands.get(pointerIndex).value().isEmpty()) throw instruction.lacksOperand();
        Operand pointer = operands.get(pointerIndex);
        return new MemoryAccess(
                instruction,
                kindOf(pointer.addressSpace()),
                operation,
                List.of(pointer),
                operands.get(1 - pointerIndex));
    }

    private static Optional<MemoryAccess> ofIntrinsic(Instruction call, String callee) {
        if (!callee.startsWith(PREFIX)) return Optional.empty();
        for (String operation : List.of("permute", "bpermute")) {
            if (callee.startsWith(PREFIX + "ds." + operation)) {
                List<Operand> index = List.of(call.argument(0));
                return Optional.of(new MemoryAccess(call, Kind.PERMUTE, operation, index, call.argument(1)));
            }
        }
        for (Map.Entry<String, Kind> buffer : BUFFER_PREFIXES.entrySet()) {
            if (callee.startsWith(buffer.getKey())) {
                return ofBuffer(
                        call,
                        buffer.getValue(),
                        callee.substring(buffer.getKey().length()));
            }
        }
        return Optional.empty();
    }

    private static Optional<MemoryAccess> ofBuffer(Instruction call, Kind kind, String suffix) {
        String operation = suffix.split("\\.", 2)[0];
        if (!List.of(LOAD, "store", "atomic").contains(operation)) return Optional.empty();
        if (suffix.endsWith(".lds")) {
            return Optional.of(new MemoryAccess(call, Kind.OTHER_VECTOR_MEMORY, operation, List.of(), call.returned()));
        }
        // The values that are written come before the descriptor.
        int descriptor = operation.equals(LOAD) ? 0 : suffix.contains("cmpswap") ? 2 : 1;
        int end = descriptor + (kind == Kind.STRUCT_BUFFER ? 4 : 3);
        List<Operand> arguments = call.arguments();
        if (arguments.size() < end) throw call.lacksOperand();
        Operand data = descriptor == 0 ? call.returned() : arguments.getFirst();
        return Optional.of(new MemoryAccess(call, kind, operation, arguments.subList(descriptor, end), data));
    }
}
