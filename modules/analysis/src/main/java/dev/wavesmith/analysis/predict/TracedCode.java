package dev.wavesmith.analysis.predict;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * A traced kernel's code as a {@link Kernel}, without the functions that it calls. It is read from the text of its
 * lines, since a capture may hold only a listing, or a code object without symbols.
 */
final class TracedCode {
    private final Kernel kernel;
    private final long[] addresses;

    /** The jumps say where waves went from each {@code s_setpc}, by address. */
    TracedCode(TracedKernel traced, Map<Long, Long> jumps, Target target, int waveSize) {
        NavigableMap<Long, CodeLine> lines = reachable(Code.of(traced).orElseThrow(), traced.entry(), jumps);
        Kernel read = Assembly.parse(traced.name(), text(lines, jumps), target)
                .kernels()
                .getFirst();
        kernel = new Kernel(new Kernel.Header(traced.name(), target, true, waveSize, Map.of()), read.statements());
        addresses = lines.keySet().stream().mapToLong(Long::longValue).toArray();
        if (kernel.flow().code().length != addresses.length) {
            throw new InputException("the capture's code for " + traced.name() + " is not assembly for " + target);
        }
    }

    Kernel kernel() {
        return kernel;
    }

    /** The instruction's index, or a negative number if it is not the kernel's own. */
    int indexOf(long vaddr) {
        return Arrays.binarySearch(addresses, vaddr);
    }

    private static NavigableMap<Long, CodeLine> reachable(Code code, long entry, Map<Long, Long> jumps) {
        NavigableMap<Long, CodeLine> lines = new TreeMap<>();
        ArrayDeque<Long> open = new ArrayDeque<>();
        open.add(entry);
        while (!open.isEmpty()) {
            long address = open.remove();
            CodeLine line = address < entry || lines.containsKey(address) ? null : code.lineAt(address);
            if (line == null) continue;
            lines.put(address, line);
            if (line.fallsThrough() || line.kind() == Kind.CALL) open.add(line.next());
            open.add(target(line, jumps));
        }
        return lines;
    }

    private static long target(CodeLine line, Map<Long, Long> jumps) {
        return line.kind() == Kind.CALL ? CodeLine.NO_TARGET : jumps.getOrDefault(line.address(), line.branchTarget());
    }

    private static String text(NavigableMap<Long, CodeLine> lines, Map<Long, Long> jumps) {
        Set<Long> targets = new HashSet<>();
        for (CodeLine line : lines.values()) targets.add(target(line, jumps));
        StringBuilder text = new StringBuilder();
        for (CodeLine line : lines.values()) {
            if (targets.contains(line.address())) text.append(label(line.address()) + ":\n");
            long target = target(line, jumps);
            if (!lines.containsKey(target)) text.append(line.text());
            else text.append((line.kind() == Kind.JUMP ? "s_branch" : line.mnemonic()) + " " + label(target));
            text.append('\n');
        }
        return text.toString();
    }

    private static String label(long address) {
        return ".L" + Long.toHexString(address);
    }
}
