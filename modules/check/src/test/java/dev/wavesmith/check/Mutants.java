package dev.wavesmith.check;

import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.program.Kernel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Weakens one wait or nop at a time in compiled kernels, and has both LLVM and the checker judge the result. */
final class Mutants {
    /**
     * @param breaksRule whether LLVM's own passes put something back
     * @param earlier the lines of machine IR before it, nearest first
     * @param later those after it
     */
    record Mutant(
            String before,
            String after,
            boolean breaksRule,
            List<Finding> findings,
            List<String> earlier,
            List<String> later) {
        boolean has(Severity severity) {
            return findings.stream().anyMatch(finding -> finding.severity() == severity);
        }

        @Override
        public String toString() {
            return String.join("\n", earlier.subList(0, SHOWN).reversed()) + "\n" + before + " -> " + after + "\n"
                    + String.join("\n", later.subList(0, Math.min(SHOWN, later.size())));
        }
    }

    private static final int SHOWN = 8;

    private final MachineCode original;
    /** The passes add a few guards whatever is there already, such as those that open a function. */
    private final MachineCode repaired;

    private final Map<String, List<Integer>> guards;
    private final Random random;

    /** @param names the functions to mutate, which must be free of errors */
    Mutants(MachineCode original, Set<String> names, long seed) throws IOException {
        this.original = original;
        this.repaired = original.repaired();
        this.guards = original.guards();
        this.random = new Random(seed);
        guards.keySet().retainAll(names);
        for (List<Integer> lines : guards.values()) Collections.shuffle(lines, random);
    }

    /** Functions do not affect each other, so one run of the compiler serves a mutant of each. */
    List<Mutant> round(int round) throws IOException {
        List<String> lines = new ArrayList<>(original.lines());
        Map<String, Integer> chosen = new HashMap<>();
        guards.forEach((name, numbers) -> {
            if (round >= numbers.size()) return;
            chosen.put(name, numbers.get(round));
            lines.set(numbers.get(round), original.weakened(lines.get(numbers.get(round)), random));
        });
        MachineCode mutated = new MachineCode(original.build(), lines, original.folder());
        Map<String, List<String>> baseline = repaired.guardTexts();
        Map<String, List<String>> judged = mutated.repaired().guardTexts();
        List<Mutant> mutants = new ArrayList<>();
        for (Kernel kernel : mutated.kernels()) {
            Integer at = chosen.get(kernel.name());
            if (at == null) continue;
            String before = original.lines().get(at).strip();
            String after = lines.get(at).strip();
            List<String> harmless = new ArrayList<>(baseline.get(kernel.name()));
            harmless.remove(before);
            if (!after.isEmpty()) harmless.add(after);
            Collections.sort(harmless);
            List<Finding> findings = Checker.check(kernel, original.build().options(false));
            mutants.add(new Mutant(
                    before,
                    after,
                    !harmless.equals(judged.get(kernel.name())),
                    findings,
                    lines.subList(0, at).reversed(),
                    lines.subList(at + 1, lines.size())));
        }
        return mutants;
    }
}
