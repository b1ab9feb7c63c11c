package dev.wavesmith.analysis.flow;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The routines that one kernel's waves have reached. Thread-safe. */
public final class Program {
    private final TracedKernel kernel;
    private final Generation generation;
    private final Map<Code, Map<Long, Step>> steps = new HashMap<>();

    public Program(TracedKernel kernel, Generation generation) {
        this.kernel = kernel;
        this.generation = generation;
    }

    public TracedKernel kernel() {
        return kernel;
    }

    public synchronized Step step(Site site) {
        Code code = Code.of(site);
        long address = site.line().address();
        if (steps.isEmpty()) Code.of(kernel).ifPresent(own -> read(own, kernel.entry(), true));
        Map<Long, Step> known = stepsOf(code);
        if (!known.containsKey(address))
            code.functionAt(address).ifPresent(function -> read(code, function.start(), false));
        if (!known.containsKey(address)) read(code, address, false);
        return Objects.requireNonNull(known.get(address));
    }

    private Map<Long, Step> stepsOf(Code code) {
        return steps.computeIfAbsent(code, _ -> new HashMap<>());
    }

    private void read(Code code, long root, boolean isEntry) {
        Map<Long, Step> known = stepsOf(code);
        if (known.containsKey(root) || code.lineAt(root) == null) return;
        Routine routine = new Routine(code, linesFrom(code, root), root, isEntry, generation);
        for (Step step : routine.steps()) known.putIfAbsent(step.address(), step);
    }

    /** What branches lead to from the root. A jump through registers may lead anywhere in the function. */
    private static List<CodeLine> linesFrom(Code code, long root) {
        TreeMap<Long, CodeLine> lines = new TreeMap<>();
        ArrayDeque<Long> open = new ArrayDeque<>(List.of(root));
        boolean jumps = false;
        while (!open.isEmpty()) {
            CodeLine line = code.lineAt(open.pop());
            if (line == null || lines.put(line.address(), line) != null) continue;
            if (Routine.continues(line)) open.push(line.next());
            if (Routine.branches(line)) open.push(line.branchTarget());
            jumps |= line.kind() == Kind.JUMP;
        }
        Optional<Code.Function> function = code.functionAt(root);
        if (jumps && function.isPresent()) {
            for (CodeLine line : code.lines(function.get())) lines.putIfAbsent(line.address(), line);
        }
        return new ArrayList<>(lines.values());
    }
}
