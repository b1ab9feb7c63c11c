package dev.wavesmith.check;

import dev.wavesmith.check.Finding.Basis;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazard.Need;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds pairs of instructions that are too close. From each instruction that can come second in some rule, a {@link
 * LookBack} for each clock searches all paths backwards for one that can come first.
 */
final class HazardCheck {
    private final Paths paths;
    private final Findings findings;
    private final Hazards hazards;
    private final @Nullable Padding padding;
    private final Checker.Options options;

    HazardCheck(Paths paths, Findings findings, Checker.Options options, @Nullable Padding padding) {
        this.paths = paths;
        this.findings = findings;
        this.hazards = Hazards.of(paths.kernel().target(), paths.kernel().waveSize());
        this.padding = padding;
        this.options = options;
    }

    void run() {
        Instruction[] code = paths.code();
        long[] asFirst = new long[code.length];
        long[] asSecond = new long[code.length];
        long firsts = 0;
        long seconds = 0;
        for (int at = 0; at < code.length; at++) {
            long groups = hazards.groups(code[at]);
            asFirst[at] = hazards.asFirst(groups);
            asSecond[at] = hazards.asSecond(groups);
            firsts |= asFirst[at];
            seconds |= asSecond[at];
        }
        List<LookBack.Shortfall> found = new ArrayList<>();
        for (LookBack search : searches(firsts & seconds, asFirst)) {
            for (int node : paths.graph().reversePostOrder()) search.searchFrom(node, asSecond, found);
        }
        for (LookBack.Shortfall shortfall : found) report(shortfall);
    }

    private boolean binds(Hazard hazard) {
        if (options.ignored().contains(hazard.name())) return false;
        if (hazard.isLlvmOnly() && options.ignored().contains(Checker.LLVM_ONLY)) return false;
        return hazard.need() == Need.ALWAYS || (hazard.need() == Need.XNACK && options.xnack());
    }

    private List<LookBack> searches(long possible, long[] asFirst) {
        List<LookBack> searches = new ArrayList<>();
        for (Clock clock : Clock.values()) {
            long binding = 0;
            long advised = 0;
            for (long rest = possible; rest != 0; rest &= rest - 1) {
                Hazard hazard = hazards.all().get(Long.numberOfTrailingZeros(rest));
                if (hazard.clock() != clock) continue;
                if (binds(hazard)) binding |= Long.lowestOneBit(rest);
                else if (padding != null) advised |= Long.lowestOneBit(rest);
            }
            if ((binding | advised) != 0)
                searches.add(new LookBack(paths, hazards, clock, binding, advised, asFirst, padding));
        }
        return searches;
    }

    private void report(LookBack.Shortfall shortfall) {
        int at = shortfall.second();
        Hazard hazard = shortfall.hazard();
        Instruction first = paths.code()[shortfall.first()];
        Instruction second = paths.code()[at];
        int shared = hazard.shared(first, second);
        String message = second.mnemonic()
                + (shared == Hazard.NO_REGISTER ? " comes" : " uses " + Access.name(shared))
                + " too soon after " + first.mnemonic() + ": "
                + shortfall.found() + " of " + shortfall.needed() + " "
                + hazard.clock().units()
                + (hazard.isLlvmOnly() ? ", by a rule that only LLVM has" : "")
                + (hazard.need() == Need.XNACK ? ", if page faults are replayed" : "");
        List<Instruction> mend = hazard.clock()
                .filler(shortfall.missing(), second, paths.kernel().target());
        // LLVM 22 overlooks what a dual instruction writes, and later versions do not.
        boolean isOverlooked = second.dual() != null
                && paths.kernel().target().generation() == Generation.GFX1250
                && Arrays.stream(second.writes()).anyMatch(write -> write == shared);
        if (isOverlooked) message += "; LLVM 22 lets this pass, and later versions do not";
        Severity severity = shortfall.isInDoubt() || isOverlooked ? Severity.UNPROVEN : Severity.ERROR;
        Basis basis = hazard.isLlvmOnly() ? Basis.LLVM_ONLY : hazard.need() == Need.XNACK ? Basis.REPLAY : Basis.ALWAYS;
        findings.add(at, new Finding(severity, hazard.name(), basis, second, first, message, mend));
    }
}
