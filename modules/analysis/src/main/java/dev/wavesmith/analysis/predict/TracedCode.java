package dev.wavesmith.analysis.predict;

import dev.wavesmith.analysis.flow.Routine;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A traced kernel's own code, in which each long jump that a wave took is a plain branch. */
final class TracedCode {
    private final Kernel kernel;
    private final long[] addresses;
    /** The index of the instruction at the first address. */
    private final int first;

    /** The jumps say where waves went from each {@code s_setpc}, by address. */
    TracedCode(Routine routine, String name, Map<Long, Long> jumps) {
        Kernel read = routine.kernel();
        addresses = routine.steps().stream().mapToLong(Step::address).toArray();
        first = read.flow().code().length - addresses.length;
        List<Statement> body = new ArrayList<>(read.statements());
        TreeSet<Integer> targets = new TreeSet<>();
        jumps.forEach((from, to) -> {
            if (indexOf(from) < 0 || indexOf(to) < 0) return;
            targets.add(indexOf(to));
            Instruction branch = Instruction.of(read.target(), "s_branch", Operand.Symbol.of(label(indexOf(to))));
            body.set(read.flow().statementIndex(indexOf(from)), branch);
        });
        for (int target : targets.reversed()) body.add(read.flow().statementIndex(target), Label.of(label(target)));
        kernel = new Kernel(new Kernel.Header(name, read.target(), true, read.waveSize(), Map.of()), body);
    }

    Kernel kernel() {
        return kernel;
    }

    /** The instruction's index, or -1 if it is not the kernel's own. */
    int indexOf(long vaddr) {
        int found = Arrays.binarySearch(addresses, vaddr);
        return found < 0 ? -1 : first + found;
    }

    private static String label(int index) {
        return ".Ljump" + index;
    }
}
