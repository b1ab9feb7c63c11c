package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.program.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * A pair of blocks that was not shown to be the same. Putting the old block back mends it, whatever the other blocks do.
 *
 * @param oldBlock the block's number in the original's control flow, or {@link #WHOLE_KERNEL}
 * @param newBlock likewise in the rewrite's
 * @param at the instruction that the message is about, in the rewrite unless it is missing there
 */
public record Discrepancy(
        Verdict verdict,
        int oldBlock,
        int newBlock,
        @Nullable Instruction at,
        String message) {
    public static final int WHOLE_KERNEL = -1;

    static Discrepancy ofKernel(Verdict verdict, @Nullable Instruction at, String message) {
        return new Discrepancy(verdict, WHOLE_KERNEL, WHOLE_KERNEL, at, message);
    }
}
