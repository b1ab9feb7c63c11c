package dev.wavesmith.opt.pipeline;

import dev.wavesmith.check.Checker;
import dev.wavesmith.check.Finding;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.check.equivalence.Comparison;
import dev.wavesmith.check.equivalence.Discrepancy;
import dev.wavesmith.check.equivalence.Equivalence;
import dev.wavesmith.check.equivalence.Verdict;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks the checker what a rewrite has that its original had not. */
final class Review {
    private static final String NAME = "check";

    /** A finding is known by its instructions, wherever they have moved. */
    private record Key(Severity severity, String rule, int place) {
        /** A doubt is reported at the first instruction that it concerns, which may be another after a move. */
        static Key of(Finding finding, Set<String> precautions) {
            // One finding may hide the next, so a precaution that the author ignores cannot be judged place by place.
            if (precautions.contains(finding.rule())) return new Key(finding.severity(), finding.rule(), 0);
            Instruction producer = finding.producer();
            boolean isDoubt = finding.severity() == Severity.UNPROVEN && producer != null;
            return new Key(
                    finding.severity(),
                    finding.rule(),
                    Scope.place(isDoubt ? Objects.requireNonNull(producer) : finding.instruction()));
        }
    }

    private final Kernel original;
    private final Context context;
    private final Checker.Options options;

    /** Looked for only once a rewrite has findings. */
    private @Nullable Set<Key> known;

    Review(Kernel original, Context context) {
        this.original = original;
        this.context = context;
        this.options = new Checker.Options(false, context.origin().allowsXnack());
    }

    /** The errors and doubts about waits and hazards that are new. */
    List<Finding> newFindings(Kernel rewrite) {
        if (rewrite == original) return List.of();
        long start = System.nanoTime();
        List<Finding> findings = new ArrayList<>(Checker.check(rewrite, options));
        if (!findings.isEmpty()) {
            Set<String> precautions = Hazards.of(original.target(), original.waveSize()).all().stream()
                    .filter(rule -> rule.isLlvmOnly() || rule.need() == Hazard.Need.XNACK)
                    .map(Hazard::name)
                    .collect(Collectors.toSet());
            if (known == null)
                known = Checker.check(original, options).stream()
                        .map(finding -> Key.of(finding, precautions))
                        .collect(Collectors.toSet());
            Set<Key> old = known;
            findings.removeIf(finding -> old.contains(Key.of(finding, precautions)));
        }
        context.journal().spend(NAME, System.nanoTime() - start);
        return findings;
    }

    static @Nullable Finding firstError(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .findFirst()
                .orElse(null);
    }

    /** Where {@code after} may compute something else than {@code before}. */
    List<Discrepancy> discrepancies(Kernel before, Kernel after) {
        if (before == after) return List.of();
        long start = System.nanoTime();
        Comparison comparison =
                Equivalence.compare(before, after, context.settings().lanes());
        context.journal().spend(NAME + " --against", System.nanoTime() - start);
        return comparison.discrepancies();
    }

    /** Rejects a pass that has changed a result, and returns what could not be decided. */
    List<Discrepancy> requireSame(String pass, Kernel before, Kernel after) {
        List<Discrepancy> all = discrepancies(before, after);
        for (Discrepancy found : all) {
            if (found.verdict() == Verdict.DIFFERS)
                throw new Rejection(pass, "changed a result", original, found.at(), found.message());
        }
        return all;
    }

    Rejection rejection(String pass, Finding fault) {
        return new Rejection(
                pass, "left a fault", original, fault.instruction(), fault.message() + " [" + fault.rule() + "]");
    }
}
