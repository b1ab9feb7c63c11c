package dev.wavesmith.check;

import dev.wavesmith.base.Texts;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import java.util.BitSet;
import java.util.List;

/** How much of each nop some hazard relies on, and the remarks on those that are longer. */
final class Padding {
    static final String RULE = "needless-nop";

    private final Paths paths;
    private final Instruction[] code;
    private final BitSet nops;
    private final byte[] needed;

    /** @param needlessWaits waits that could go, unless a hazard counts them as wait states */
    Padding(Paths paths, BitSet needlessWaits) {
        this.paths = paths;
        this.code = paths.code();
        this.nops = needlessWaits;
        this.needed = new byte[code.length];
        for (int at = 0; at < code.length; at++) {
            if (code[at].is(Kind.NOP) || (code[at].operands().isEmpty() && code[at].is("v_nop"))) nops.set(at);
        }
    }

    boolean isReliedOn(int at) {
        return needed[at] > 0;
    }

    boolean isAt(int at) {
        return nops.get(at);
    }

    /** The nops among the first {@code length} instructions of {@code trail} must supply {@code ticks} together. */
    void rely(int[] trail, int length, byte[] ticksOf, int ticks) {
        int missing = ticks;
        for (int i = 0; i < length; i++) missing -= Math.min(needed[trail[i]], ticksOf[trail[i]]);
        for (int i = length - 1; i >= 0 && missing > 0; i--) {
            int at = trail[i];
            int more = Math.clamp(ticksOf[at] - needed[at], 0, missing);
            needed[at] = (byte) (needed[at] + more);
            missing -= more;
        }
    }

    void report(Findings findings) {
        Generation generation = paths.kernel().target().generation();
        for (int node : paths.graph().reversePostOrder()) {
            for (int at = paths.start(node); at < paths.end(node); at++) {
                if (!nops.get(at)) continue;
                // After gfx9 an s_nop is there for alignment or for errata, and not for its wait states.
                boolean isJudged = generation == Generation.GFX9 ? code[at].is(Kind.NOP) : code[at].is("v_nop");
                if (isJudged && needed[at] < Clock.WAIT_STATES.ticks(code[at], generation))
                    findings.add(at, remark(at));
            }
        }
    }

    private Finding remark(int at) {
        if (needed[at] == 0) return new Finding(Severity.REMARK, RULE, code[at], "no hazard needs this nop", List.of());
        Instruction shorter = Instruction.of(paths.kernel().target(), "s_nop", Operand.Constant.of(needed[at] - 1));
        String message = Texts.count(needed[at], "wait state") + " would do";
        return new Finding(Severity.REMARK, RULE, code[at], message, List.of(shorter));
    }
}
