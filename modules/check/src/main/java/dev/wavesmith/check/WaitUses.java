package dev.wavesmith.check;

import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How much of each wait something relies on, and the remarks on those that do more. */
final class WaitUses {
    static final String RULE = "needless-wait";

    private final Paths paths;
    private final Generation generation;
    private final @Nullable Wait[] needed;
    private final Map<Integer, Wait> weaker = new LinkedHashMap<>();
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

    /** The waits of which nothing is needed. Ask once all needs are known. */
    BitSet needlessOnes() {
        BitSet needless = new BitSet();
        for (int at = reached.nextSetBit(prologueEnd()); at >= 0; at = reached.nextSetBit(at + 1)) {
            Instruction instruction = paths.code()[at];
            if (!instruction.is(Kind.WAIT) || instruction.is("s_wait_idle")) continue;
            Wait written = WaitCodec.decode(instruction, generation);
            Wait enough = written.equals(needed(at)) ? written : enough(at, written);
            if (!enough.equals(written)) weaker.put(at, enough);
            if (enough.isNone() && !written.isNone()) needless.set(at);
        }
        return needless;
    }

    void report(Findings findings, Padding padding) {
        Target target = paths.kernel().target();
        weaker.forEach((at, enough) -> {
            Instruction instruction = paths.code()[at];
            List<Instruction> mend = WaitCodec.encode(enough, target);
            if (padding.isReliedOn(at)) {
                if (generation != Generation.GFX9) return;
                mend = Clock.WAIT_STATES.filler(1, instruction, target);
            }
            String message = describe(WaitCodec.decode(instruction, generation), enough);
            findings.add(at, new Finding(Severity.REMARK, RULE, instruction, message, mend));
        });
    }

    private Wait enough(int at, Wait written) {
        Wait enough = written;
        for (Counter counter : written.counters()) {
            int limit = needed(at).limit(counter);
            if (limit > written.limit(counter) && isJudged(at, counter)) enough = enough.with(counter, limit);
        }
        return enough;
    }

    private String describe(Wait written, Wait enough) {
        StringJoiner message = new StringJoiner("; ");
        for (Counter counter : written.counters()) {
            String now = counter.label(generation) + "(" + written.limit(counter) + ")";
            if (!enough.has(counter)) message.add("nothing needs " + now);
            else if (enough.limit(counter) != written.limit(counter))
                message.add(now + " could be " + counter.label(generation) + "(" + enough.limit(counter) + ")");
        }
        return message.toString();
    }

    /** Whether every reason to wait on a counter is one that the check models. */
    private boolean isJudged(int at, Counter counter) {
        return switch (counter) {
            case LOAD, SAMPLE, BVH, DS, KM, X, ASYNC, TENSOR -> true;
            case VM_VSRC -> !outsideExpertMode.get(at) && !isBesideSynchronisation(at);
            case VA_VDST -> isJudged(at, Counter.VM_VSRC) && !mayGuardAluSource(at);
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

    /** After LLVM 22, compilers also wait here before a load overwrites what any VALU instruction has just read. */
    private boolean mayGuardAluSource(int at) {
        Instruction[] code = paths.code();
        int window = Event.VALUS_UNTIL_INPUTS_ARE_READ;
        for (int load = at + 1; load < Math.min(at + window, code.length); load++) {
            if (code[load].isOpaque() || !code[load].opcode().kind().isMemory()) continue;
            for (int reader = at - 1; reader >= Math.max(at - 2 * window, 0); reader--) {
                boolean isAlu =
                        !code[reader].isOpaque() && code[reader].opcode().kind().isVectorAlu();
                if (isAlu && Access.overlap(code[reader].reads(), code[load].writes())) return true;
            }
        }
        return false;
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
