package dev.wavesmith.check.equivalence;

import java.util.List;

/** The result of comparing two kernels: every pair of blocks that was not shown to be the same, in the rewrite's order. */
public record Comparison(List<Discrepancy> discrepancies) {
    public Verdict verdict() {
        Verdict worst = Verdict.SAME;
        for (Discrepancy discrepancy : discrepancies) {
            if (discrepancy.verdict().compareTo(worst) > 0) worst = discrepancy.verdict();
        }
        return worst;
    }
}
