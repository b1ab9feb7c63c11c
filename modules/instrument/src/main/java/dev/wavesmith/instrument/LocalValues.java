package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.FunctionBody;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.Names;
import dev.wavesmith.llvmir.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a function's pointers back to where they come from, also in code that no optimizer has seen. */
final class LocalValues {
    private static final Set<String> CASTS = Set.of("addrspacecast", "bitcast");
    private static final String ELEMENT = "getelementptr";
    private static final Pattern CONSTANT_OPERAND = Pattern.compile(", (\\d{1,10})\\b");
    /** Ends the search in unreachable code, where a value may be defined by itself. */
    private static final int MOST_STEPS = 200;

    private final FunctionBody body;
    private final Map<String, Instruction> definitions = new HashMap<>();
    private final Map<String, List<Instruction>> storesByPointer = new HashMap<>();
    private boolean indexed;

    LocalValues(FunctionBody body) {
        this.body = body;
    }

    /** The constant string that a pointer leads to, through casts, constant offsets and variables stored once. */
    Optional<String> string(Operand pointer) {
        long offset = 0;
        for (int step = 0; step < MOST_STEPS; step++) {
            if (pointer.value().startsWith("@")) {
                return body.function().module().constantString(Names.decode(pointer.value()), offset);
            }
            Optional<Instruction> definition = definition(pointer);
            String operator = definition.map(Instruction::opcode).orElse(pointer.operator());
            List<Operand> operands = definition.map(Instruction::operands).orElse(pointer.arguments());
            if (CASTS.contains(operator) && !operands.isEmpty()) {
                pointer = operands.getFirst();
            } else if (operator.equals(ELEMENT) && byteOffset(operands).isPresent()) {
                offset += byteOffset(operands).getAsLong();
                pointer = operands.get(1);
            } else if (operator.equals("load")
                    && operands.size() > 1
                    && onlyStored(operands.get(1)).isPresent()) {
                pointer = onlyStored(operands.get(1)).get();
            } else {
                break;
            }
        }
        return Optional.empty();
    }

    /** Whether a pointer leads into one of the function's own stack variables. */
    boolean isOnStack(Operand pointer) {
        for (int step = 0; step < MOST_STEPS; step++) {
            Optional<Instruction> definition = definition(pointer);
            String opcode = definition.map(Instruction::opcode).orElse("");
            if (!CASTS.contains(opcode) && !opcode.equals(ELEMENT)) return opcode.equals("alloca");
            pointer = definition.orElseThrow().operand(opcode.equals(ELEMENT) ? 1 : 0);
        }
        return false;
    }

    /** The bits of an integer that are surely set: all of a constant's, or those that an {@code or} adds last. */
    long knownBits(Operand value) {
        Matcher bits = CONSTANT_OPERAND.matcher(definition(value)
                .filter(found -> found.is("or"))
                .map(Instruction::text)
                .orElse(""));
        return value.integer().orElse(bits.find() ? Long.parseLong(bits.group(1)) : 0);
    }

    /** The offset of an element of {@code i8} or of {@code [N x i8]}, if it is constant. */
    private static OptionalLong byteOffset(List<Operand> operands) {
        boolean ofByte = operands.size() == 3 && operands.getFirst().type().equals("i8");
        boolean ofArray = operands.size() == 4
                && operands.getFirst().type().endsWith("i8]")
                && operands.get(2).value().equals("0");
        return ofByte || ofArray ? operands.getLast().integer() : OptionalLong.empty();
    }

    private Optional<Operand> onlyStored(Operand variable) {
        if (!isOnStack(variable)) return Optional.empty();
        List<Instruction> stores = storesByPointer.getOrDefault(variable.value(), List.of());
        return stores.size() == 1 ? Optional.of(stores.getFirst().operand(0)) : Optional.empty();
    }

    private Optional<Instruction> definition(Operand value) {
        if (!value.isLocal()) return Optional.empty();
        if (!indexed) index();
        return Optional.ofNullable(definitions.get(value.value()));
    }

    private void index() {
        indexed = true;
        for (Instruction instruction : body.instructions()) {
            definitions.put(instruction.result(), instruction);
            if (instruction.is("store")) {
                storesByPointer
                        .computeIfAbsent(instruction.operand(1).value(), _ -> new ArrayList<>())
                        .add(instruction);
            }
        }
    }
}
