package dev.wavesmith.asm.stir;

import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a function that was read from IR into statements that print as assembly. */
public final class StirToAssembly {
    private StirToAssembly() {}

    /** Drops the block headers that nothing branches to, and the results that IR repeats among the sources. */
    public static List<Statement> statements(Kernel function) {
        Set<String> named = new HashSet<>();
        for (Instruction instruction : function.flow().code()) {
            Operand.Symbol symbol = instruction.symbol();
            if (symbol != null) named.add(symbol.name());
        }
        List<Statement> statements = new ArrayList<>();
        for (Statement statement : function.statements()) {
            if (statement instanceof Label label && label.opensBlock() && !named.contains(label.name())) continue;
            statements.add(statement instanceof Instruction instruction ? withoutRepeats(instruction) : statement);
        }
        return statements;
    }

    private static Instruction withoutRepeats(Instruction instruction) {
        if (instruction.isOpaque()) return instruction;
        List<Slot> slots = instruction.form().slots();
        List<Operand> operands = new ArrayList<>(instruction.operands());
        for (int i = 0; i < slots.size() && operands.size() > slots.size(); i++) {
            int repeat = operands.lastIndexOf(operands.get(i));
            if (slots.get(i).use() == Slot.Use.READ_WRITE && repeat > i) operands.remove(repeat);
        }
        return operands.size() == instruction.operands().size() ? instruction : instruction.withOperands(operands);
    }
}
