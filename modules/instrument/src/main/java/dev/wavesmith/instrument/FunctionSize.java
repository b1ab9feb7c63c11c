package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.FunctionBody;
import dev.wavesmith.llvmir.Instruction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How large a function is: its number of instructions, or their weighted cost. Markers do not count. */
final class FunctionSize {
    private static final Set<String> FREE = Set.of("phi", "alloca", "unreachable");
    private static final int MATRIX_COST = 16;
    private static final int MEMORY_COST = 10;
    private static final int LDS_COST = 4;
    private static final int LDS_ADDRESS_SPACE = 3;

    private FunctionSize() {}

    static int of(DeviceFunction function, boolean weighted) {
        int size = 0;
        for (int i = 0; i < function.instructions().size(); i++) {
            if (!function.isMarker(i)) size += cost(function.instructions().get(i), weighted);
        }
        return size;
    }

    /**
     * For a front end's raw output: leaves out what the optimizer's first clean-up removes, which is two thirds of it.
     * That is the traffic to stack variables, and the jumps to blocks that have no other way in.
     */
    static int afterCleanUp(DeviceFunction function, boolean weighted) {
        Map<String, Integer> waysIn = new HashMap<>();
        for (Instruction instruction : function.instructions()) {
            for (String label : successors(instruction)) waysIn.merge(label, 1, Integer::sum);
        }
        int size = 0;
        for (int i = 0; i < function.instructions().size(); i++) {
            Instruction instruction = function.instructions().get(i);
            List<String> targets = successors(instruction);
            boolean merged = targets.size() == 1 && waysIn.getOrDefault(targets.getFirst(), 0) == 1;
            if (function.isMarker(i) || merged || isStackTraffic(instruction, function.values())) continue;
            size += cost(instruction, weighted);
        }
        return size;
    }

    /** Whether inlining or unrolling could make it larger: it calls a function, or jumps backwards. */
    static boolean mayGrow(DeviceFunction function) {
        if (!function.calls().isEmpty()) return true;
        FunctionBody body = function.body();
        Set<String> earlier = new HashSet<>();
        for (Instruction instruction : body.instructions()) {
            List<String> targets = successors(instruction);
            if (targets.isEmpty()) continue;
            earlier.add(body.label(instruction.block()));
            if (targets.stream().anyMatch(earlier::contains)) return true;
        }
        return false;
    }

    private static List<String> successors(Instruction instruction) {
        return instruction.is("br") || instruction.is("switch") ? instruction.successors() : List.of();
    }

    private static boolean isStackTraffic(Instruction instruction, LocalValues values) {
        return switch (instruction.opcode()) {
            case "load", "store", "getelementptr" -> values.isOnStack(instruction.operand(1));
            case "addrspacecast", "bitcast" -> values.isOnStack(instruction.operand(0));
            case "call" -> instruction.callee().startsWith("llvm.lifetime.");
            default -> false;
        };
    }

    private static int cost(Instruction instruction, boolean weighted) {
        String callee = instruction.callee();
        if (FREE.contains(instruction.opcode())
                || callee.startsWith("llvm.dbg.")
                || callee.equals("llvm.pseudoprobe")) {
            return 0;
        }
        if (!weighted) return 1;
        if (instruction.is("load") || instruction.is("store")) {
            return instruction.accessedSpace() == LDS_ADDRESS_SPACE ? LDS_COST : MEMORY_COST;
        }
        if (callee.startsWith("llvm.amdgcn.mfma.") || callee.startsWith("llvm.amdgcn.wmma.")) return MATRIX_COST;
        if (callee.startsWith("llvm.amdgcn.ds.")) return LDS_COST;
        return callee.startsWith("llvm.lifetime.") ? 0 : 1;
    }
}
