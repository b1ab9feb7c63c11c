package dev.wavesmith.check;

import dev.wavesmith.check.Conflicts.Cause;
import dev.wavesmith.check.Conflicts.Conflict;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Event.Stage;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.isa.waits.WaveMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is used before its wait.
 *
 * <p>The state is a list of {@link Pending} entries, each with the fewest younger events that any path puts after it.
 * Where paths meet, the lists are united and the smaller count wins. After an error the check goes on as if the missing
 * wait were there, so one fault gives one finding.
 */
final class WaitCheck extends Dataflow<InFlight> {
    /** The VGPRs that a function's arguments can be in, and those that it is likely to write first. */
    private static final int CALLER_VGPRS = 64;

    private final Paths paths;
    private final Instruction[] code;
    private final Generation generation;
    private final Set<String> ignored;
    private final @Nullable WaitUses uses;
    private final WaveMode[] modes;
    private final Conflicts conflicts;
    /** With a work-group split over compute units there is no LDS for a flat instruction to reach. */
    private final boolean hasNoLds;

    private final List<Guard> guards = new ArrayList<>();
    /** By node, the conflicts of its last visit. */
    private final Map<Integer, List<Conflict>> found = new TreeMap<>();

    private final List<Conflict> foundInNode = new ArrayList<>();

    /** The paths that {@link Correlation} leaves; null until a conflict makes that worth knowing. */
    private @Nullable Paths pruned;

    private WaitCheck(Paths paths, @Nullable Paths pruned, Set<String> ignored, boolean remarks) {
        super(paths);
        this.pruned = pruned;
        this.paths = paths;
        this.code = paths.code();
        this.generation = paths.kernel().target().generation();
        this.ignored = ignored;
        this.uses = remarks ? new WaitUses(paths) : null;
        this.modes = ModeFlow.atStarts(paths);
        this.conflicts = new Conflicts(paths);
        this.hasNoLds = paths.kernel().descriptor().getOrDefault("tg_split", 0L) != 0;
    }

    /**
     * Most kernels are right on all paths. At the first conflict the check starts again, without those that no wave takes.
     *
     * @return what each wait is needed for, if remarks are wanted
     */
    static @Nullable WaitUses run(Paths paths, Set<String> ignored, boolean remarks, Findings findings) {
        WaitCheck check = new WaitCheck(paths, null, ignored, remarks);
        check.solve();
        Paths fewer = check.pruned;
        if (fewer != null && fewer != paths) {
            check = new WaitCheck(fewer, fewer, ignored, remarks);
            check.solve();
        }
        check.report(findings);
        return check.uses;
    }

    /** An instruction may be in several nodes, and one mend must do for them all. */
    private void report(Findings findings) {
        Map<Integer, List<Conflict>> byInstruction = new LinkedHashMap<>();
        for (List<Conflict> inNode : found.values()) {
            for (Conflict conflict : inNode) {
                byInstruction
                        .computeIfAbsent(conflict.at(), _ -> new ArrayList<>())
                        .add(conflict);
            }
        }
        new WaitFindings(paths, findings).report(byInstruction.values());
    }

    @Override
    boolean isAbandoned() {
        return pruned != null && pruned != paths;
    }

    /** By the calling convention, a function waits for what its caller has in flight. */
    @Override
    InFlight initial(int root) {
        InFlight state = new InFlight(generation, uses);
        if (root != 0 || !paths.isCallable()) return state;
        int vgprs = Access.of(Registers.VGPR0, CALLER_VGPRS, Half.WHOLE, 0);
        int sgprs = Access.of(Registers.SGPR0, Registers.SGPRS, Half.WHOLE, 0);
        for (Event event : List.of(Event.FLAT_VMEM, Event.FLAT_LDS, Event.SAMPLE, Event.BVH, Event.SMEM)) {
            if (event.counter(generation).capacity(generation) == 0) continue;
            Guard guard = Guard.ofRegisters(event, event.bit(), event == Event.SMEM ? sgprs : vgprs, true);
            state.issue(Pending.CALLER, 0, 0, List.of(guard));
        }
        return state;
    }

    @Override
    InFlight copy(InFlight state) {
        return state.copy();
    }

    @Override
    boolean join(InFlight state, InFlight other) {
        return state.join(other);
    }

    @Override
    void flowThrough(int node, InFlight state) {
        WaveMode mode = modes[node].canChange() ? modes[node].copy() : modes[node];
        int end = paths.end(node);
        for (int at = paths.start(node); at < end; at++) step(at, state, mode);
        if (paths.callsOut(node) || paths.jumpsOut(node)) {
            resolve(conflicts.onLeaving(end - 1, state, paths.returns(node)), state);
            while (state.size() > 0) state.settle(state.size() - 1);
        }
        if (!foundInNode.isEmpty()) found.put(paths.order().position(node), List.copyOf(foundInNode));
        else if (!found.isEmpty()) found.remove(paths.order().position(node));
        if (pruned == null && !foundInNode.isEmpty()) pruned = Correlation.prune(paths);
        foundInNode.clear();
    }

    private void step(int at, InFlight state, WaveMode mode) {
        Instruction instruction = code[at];
        if (instruction.isOpaque()) {
            for (int i = 0; i < state.size(); i++) state.get(i).isInDoubt = true;
            return;
        }
        Wait wait = WaitCodec.decode(instruction, generation);
        if (!wait.isNone()) {
            state.await(at, wait);
            if (uses != null) uses.reach(at, mode.isExpert());
        }
        if (instruction.is(Kind.WAIT)) return;
        MemoryUse use = MemoryUse.of(instruction);
        if (state.size() > 0) {
            state.drain(mode.drainedBy(instruction));
            state.drain(Events.drainedBy(instruction, generation));
            resolve(conflicts.of(at, use, state), state);
        }
        boolean wasExpert = mode.isExpert();
        mode.read(instruction);
        long events = Events.maskOf(instruction, generation);
        if (events != 0) issue(at, events, use, state, mode);
        mode.write(instruction);
        if (wasExpert && !mode.isExpert()) state.removeIf(entry -> !mode.enables(entry.guard.event));
    }

    private void resolve(List<Conflict> all, InFlight state) {
        if (all.isEmpty()) return;
        for (Conflict conflict : all) {
            if (conflict.cause() != Cause.INTERLOCK) {
                if (ignored.contains(WaitFindings.rule(conflict, code[conflict.at()]))) continue;
                foundInNode.add(conflict);
            }
            if (conflict.cause().isCertain()) state.assume(conflict.entry().neededWait(generation));
        }
    }

    private void issue(int at, long events, MemoryUse use, InFlight state, WaveMode mode) {
        Instruction instruction = code[at];
        guards.clear();
        // A prefetch from the wrong address does no harm.
        boolean isPrefetch = use == MemoryUse.NONE
                && instruction.opcode().kind().isMemory()
                && instruction.opcode().mnemonic().contains("prefetch");
        for (long rest = isPrefetch ? 0 : events; rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            if (mode.enables(event) && !(hasNoLds && event == Event.FLAT_LDS)) {
                guardRegisters(instruction, event, proofs(event, events), state, mode);
            }
        }
        Event first = Event.first(events);
        // Plain loads are followed by their registers alone.
        if (use != MemoryUse.NONE && use != MemoryUse.LOAD && use != MemoryUse.BARRIER && first.stage() == Stage.DONE) {
            guards.add(Guard.ofMemory(first, use, instruction.annotations().tokens()));
        }
        state.issue(at, events, first.weight(instruction), guards);
    }

    private void guardRegisters(Instruction instruction, Event event, long proofs, InFlight state, WaveMode mode) {
        for (int write : instruction.writes()) {
            if (!event.guardsResult(write) || (event.stage() == Stage.COMMITTED && !mode.isExposed(write))) continue;
            // VCC has one forwarding path, so the last write decides which wait it needs.
            if (event.stage() == Stage.COMMITTED && Registers.isVcc(Access.first(write))) {
                state.removeIf(entry ->
                        entry.guard.event.stage() == Stage.COMMITTED && Access.overlap(entry.guard.access, write));
            }
            int access = event.stage() == Stage.DONE ? Halves.loaded(instruction, write, generation) : write;
            guards.add(Guard.ofRegisters(event, proofs, access, true));
        }
        for (int read : instruction.reads()) {
            if (event.guardsSource(read)) guards.add(Guard.ofRegisters(event, proofs, read, false));
        }
    }

    private static long proofs(Event event, long all) {
        long proofs = 0;
        for (long rest = all; rest != 0; rest &= rest - 1) {
            if (event.isImpliedBy(Event.first(rest))) proofs |= Long.lowestOneBit(rest);
        }
        return proofs;
    }
}
