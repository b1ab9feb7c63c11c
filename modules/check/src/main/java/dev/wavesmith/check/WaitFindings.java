package dev.wavesmith.check;

import dev.wavesmith.check.Conflicts.Cause;
import dev.wavesmith.check.Conflicts.Conflict;
import dev.wavesmith.check.Finding.Basis;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Event.Stage;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the conflicts of one instruction into words. */
final class WaitFindings {
    /** All that {@link #rule} can be. */
    static final List<String> RULES = List.of(
            "missing-wait",
            "replay-source",
            "expert-mode",
            "sgpr-forwarding",
            "cache-order",
            "lds-barrier",
            "lds-overlap",
            "indexed-register");

    /** Those of them that wait for memory, whose time no number of instructions bounds. */
    static final Set<String> MEMORY_RULES = Set.of("missing-wait", "cache-order", "lds-barrier", "lds-overlap");

    /** The accesses of one block that meet the same uses of memory in flight. */
    private record Overlap(String rule, int producer, int block, int transfers) {}

    private final Instruction[] code;
    private final ControlFlow flow;
    private final Target target;
    private final Findings findings;

    WaitFindings(Paths paths, Findings findings) {
        this.code = paths.code();
        this.flow = paths.kernel().flow();
        this.target = paths.kernel().target();
        this.findings = findings;
    }

    void report(Collection<List<Conflict>> byInstruction) {
        Map<Overlap, List<Conflict>> overlaps = new LinkedHashMap<>();
        for (List<Conflict> conflicts : byInstruction) {
            for (Conflict conflict : conflicts) {
                if (conflict.cause() != Cause.MAYBE_MEMORY) continue;
                overlaps.computeIfAbsent(overlap(conflict), _ -> new ArrayList<>())
                        .add(conflict);
            }
        }
        // Of those that start at one access, the one with the most transfers is shown.
        overlaps.values().stream()
                .sorted(Comparator.comparingInt(
                        conflicts -> -conflicts.getFirst().entry().transfers))
                .forEach(this::reportOverlap);
        byInstruction.forEach(this::reportOne);
    }

    private Overlap overlap(Conflict conflict) {
        Pending entry = conflict.entry();
        return new Overlap(
                rule(conflict, code[conflict.at()]), entry.producer, flow.blockOf(conflict.at()), entry.transfers);
    }

    /** The first access stands for all. Its counts let the loss of a wait show, though the place was unproven before. */
    private void reportOverlap(List<Conflict> conflicts) {
        Conflict first = Collections.min(conflicts, Comparator.comparingInt(Conflict::at));
        Set<Integer> accesses = new HashSet<>();
        for (Conflict conflict : conflicts) accesses.add(conflict.at());
        int transfers = first.entry().transfers;
        String counts = (transfers > 1 ? ", with up to " + transfers + " such transfers in flight" : "")
                + (accesses.size() > 1 ? "; so may " + (accesses.size() - 1) + " more in this block" : "");
        add(Severity.UNPROVEN, first, first.entry().neededWait(target.generation()), counts);
    }

    /** All the certain conflicts make one finding, whose mend covers them all. */
    private void reportOne(List<Conflict> conflicts) {
        int at = conflicts.getFirst().at();
        Conflict shown = null;
        Wait mend = Wait.NONE;
        for (Conflict conflict : conflicts) {
            if (conflict.cause() == Cause.MAYBE_MEMORY) continue;
            Wait needed = conflict.entry().neededWait(target.generation());
            if (!conflict.cause().isCertain()) {
                reportDoubt(at, conflict, needed);
            } else {
                mend = mend.and(needed);
                if (shown == null || (shown.entry().isInDoubt && !conflict.entry().isInDoubt)) shown = conflict;
            }
        }
        if (shown != null) add(shown.entry().isInDoubt ? Severity.UNPROVEN : Severity.ERROR, shown, mend, "");
    }

    /** A compiler that leaves the registers of one transfer unguarded does so for all, so the first stands for its block. */
    private void reportDoubt(int at, Conflict conflict, Wait needed) {
        int producer = conflict.entry().producer;
        int subject = switch (conflict.cause()) {
            case MAYBE_READ -> flow.start(flow.blockOf(at));
            case MAYBE_WRITE -> flow.start(flow.blockOf(producer));
            case MAYBE_REPLAY -> at;
            default -> producer;
        };
        if (subject == Pending.CALLER || findings.isFirst(code[subject], rule(conflict, code[at]))) {
            add(Severity.UNPROVEN, conflict, needed, "");
        }
    }

    private void add(Severity severity, Conflict conflict, Wait mend, String detail) {
        int at = conflict.at();
        Pending entry = conflict.entry();
        Instruction producer = entry.producer == Pending.CALLER ? null : code[entry.producer];
        String earlier = producer == null ? "a load of the caller's" : producer.mnemonic();
        String message = code[at].mnemonic() + " " + describe(conflict, code[at], earlier) + detail;
        if (conflict.cause() == Cause.MAYBE_READ || conflict.cause() == Cause.MAYBE_WRITE) {
            message += "; LLVM 22 lets this pass, here and for the block's other transfers, and later versions do not";
        }
        if (entry.isInDoubt) message += ", unless an unknown instruction in between sees to it";
        findings.add(
                at,
                new Finding(
                        severity,
                        rule(conflict, code[at]),
                        entry.guard.event.stage() == Stage.TRANSLATED ? Basis.REPLAY : Basis.ALWAYS,
                        code[at],
                        producer,
                        message,
                        WaitCodec.encode(mend, target)));
    }

    static String rule(Conflict conflict, Instruction later) {
        if (conflict.cause() == Cause.MAYBE_INDEXED) return "indexed-register";
        MemoryUse use = conflict.entry().guard.use;
        if (use != MemoryUse.NONE) {
            if (use == MemoryUse.ACQUIRE || use == MemoryUse.WRITE_BACK) return "cache-order";
            return later.is(Kind.BARRIER) ? "lds-barrier" : "lds-overlap";
        }
        return switch (conflict.entry().guard.event.stage()) {
            case DONE, SENT -> "missing-wait";
            case TRANSLATED -> "replay-source";
            case COMPUTED, READ -> "expert-mode";
            case COMMITTED -> "sgpr-forwarding";
        };
    }

    private static String describe(Conflict conflict, Instruction later, String earlier) {
        Pending entry = conflict.entry();
        if (entry.guard.isMemory()) return describe(entry.guard.use, conflict.cause(), later, earlier);
        String unfinished =
                " before " + earlier + (entry.guard.isResult ? " has written it" : " has finished reading it");
        return switch (conflict.cause()) {
            case READ, MAYBE_READ -> "reads " + shared(later.reads(), entry.guard.access) + unfinished;
            case WRITE, MAYBE_WRITE, INTERLOCK ->
                "overwrites " + shared(later.writes(), entry.guard.access) + unfinished;
            case LEAVE -> "hands over " + Access.name(entry.guard.access) + unfinished;
            case MAYBE_REPLAY -> "would be repeated if a page fault replays " + earlier;
            case MAYBE_INDEXED, MEMORY, MAYBE_MEMORY -> "may reach " + Access.name(entry.guard.access) + unfinished;
        };
    }

    private static String describe(MemoryUse use, Cause cause, Instruction later, String earlier) {
        if (use == MemoryUse.ACQUIRE) return "invalidates the cache before " + earlier + " has returned";
        if (use == MemoryUse.WRITE_BACK) return "may be seen before " + earlier + " has written the cache back";
        if (later.is(Kind.BARRIER)) return "lets other waves go on before " + earlier + " has finished with LDS";
        String overlap = cause == Cause.MEMORY ? "uses the LDS buffer that " : "may use the LDS that ";
        boolean isReading = use == MemoryUse.LDS_LOAD || use == MemoryUse.TRANSFER_OUT;
        return overlap + earlier + (isReading ? " is still reading" : " is still writing");
    }

    private static String shared(int[] accesses, int guarded) {
        for (int access : accesses) {
            if (!Access.overlap(access, Halves.whole(guarded))) continue;
            int first = Math.max(Access.first(access), Access.first(guarded));
            return Registers.name(first, Math.min(Access.end(access), Access.end(guarded)) - first);
        }
        return Access.name(guarded);
    }
}
