package dev.wavesmith.check;

import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How much of each wait something relies on, and the remarks on those that do more. */
final class WaitUses {
    static final String RULE = "needless-wait";

    private final Paths paths;
    private final Generation generation;
    private final @Nullable Wait[] needed;
    private final BitSet reached = new BitSet();
    private final BitSet outsideExpertMode = new BitSet();

    WaitUses(Paths paths) {
        this.paths = paths;
        this.generation = paths.kernel().target().generation();
        this.needed = new Wait[paths.code().length];
    }

    /** The wait at {@code at} may leave no more than {@code limit} events on the counter of {@code event}. */
    void need(int at, Event event, int limit) {
        Counter counter = event.counter(generation);
        if (limit < needed(at).limit(counter)) needed[at] = needed(at).with(counter, limit);
    }

    /** Whether waiting for an entry has a purpose of its own, as for an atomic, whatever follows. */
    boolean isNeededAtOnce(Pending entry) {
        if (entry.producer == Pending.CALLER) return true;
        return entry.guard.isMemory() && MemoryUse.synchronises(paths.code()[entry.producer]);
    }

    void reach(int at, boolean isExpert) {
        reached.set(at);
        if (!isExpert) outsideExpertMode.set(at);
    }

    void report(Findings findings) {
        Target target = paths.kernel().target();
        for (int at = reached.nextSetBit(prologueEnd()); at >= 0; at = reached.nextSetBit(at + 1)) {
            Instruction instruction = paths.code()[at];
            if (!instruction.is(Kind.WAIT) || instruction.is("s_wait_idle")) continue;
            Wait written = WaitCodec.decode(instruction, generation);
            if (written.equals(needed(at))) continue;
            Wait enough = written;
            StringJoiner message = new StringJoiner("; ");
            for (Counter counter : written.counters()) {
                int limit = needed(at).limit(counter);
                if (limit <= written.limit(counter) || !isJudged(at, counter)) continue;
                enough = enough.with(counter, limit);
                String now = counter.label(generation) + "(" + written.limit(counter) + ")";
                String weaker = counter.label(generation) + "(" + limit + ")";
                message.add(limit == Wait.NO_LIMIT ? "nothing needs " + now : now + " could be " + weaker);
            }
            if (enough.equals(written)) continue;
            List<Instruction> mend = WaitCodec.encode(enough, target);
            findings.add(at, new Finding(Severity.REMARK, RULE, instruction, null, message.toString(), mend));
        }
    }

    /** Whether every reason to wait on a counter is one that the check models. */
    private boolean isJudged(int at, Counter counter) {
        return switch (counter) {
            case LOAD, SAMPLE, BVH, DS, KM, X, ASYNC, TENSOR -> true;
            case VA_VDST, VM_VSRC -> !outsideExpertMode.get(at) && !isBesideSynchronisation(at);
            case SA_SDST, VA_SDST, VA_VCC -> generation == Generation.GFX12;
            case STORE, EXP, HOLD_CNT, VA_SSRC -> false;
        };
    }

    /** Some such instructions have hazards that these two counters also mend. */
    private boolean isBesideSynchronisation(int at) {
        Instruction[] code = paths.code();
        return (at > 0 && MemoryUse.synchronises(code[at - 1]))
                || (at + 1 < code.length && MemoryUse.synchronises(code[at + 1]));
    }

    /** The waits that open a function are there for its callers. */
    private int prologueEnd() {
        Instruction[] code = paths.code();
        int at = 0;
        while (!paths.kernel().isEntry() && at < code.length && (code[at].is(Kind.WAIT) || code[at].is(Kind.CONTROL)))
            at++;
        return at;
    }

    private Wait needed(int at) {
        Wait known = needed[at];
        return known == null ? Wait.NONE : known;
    }
}
