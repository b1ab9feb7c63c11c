package dev.wavesmith.check;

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
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is used before its wait.
 *
 * <p>The state is a list of {@link Pending} entries, each with the fewest younger events that any path puts after it.
 * Where paths meet, the lists are united and the smaller count wins. Once the states have settled, one more pass
 * reports. After an error the check goes on as if the missing wait were there, so one fault gives one finding.
 */
final class WaitCheck implements Dataflow<InFlight> {
    /** The VGPRs that a function's arguments can be in, and those that it is likely to write first. */
    private static final int CALLER_VGPRS = 64;

    private final Paths paths;
    private final Instruction[] code;
    private final Generation generation;
    private final Findings findings;
    private final @Nullable WaitUses uses;
    private final List<WaveMode> modes;
    private final Conflicts conflicts;
    private final WaitFindings words;
    /** With a work-group split over compute units there is no LDS for a flat instruction to reach. */
    private final boolean hasNoLds;

    private boolean isReporting;

    WaitCheck(Paths paths, Findings findings, boolean remarks) {
        this.paths = paths;
        this.code = paths.code();
        this.generation = paths.kernel().target().generation();
        this.findings = findings;
        this.uses = remarks ? new WaitUses(paths) : null;
        this.modes = new ModeFlow(paths).solve(paths.graph());
        this.conflicts = new Conflicts(paths);
        this.words = new WaitFindings(paths, findings);
        this.hasNoLds = paths.kernel().descriptor().getOrDefault("tg_split", 0L) != 0;
    }

    void run() {
        List<InFlight> states = solve(paths.graph());
        isReporting = true;
        for (int node : paths.graph().reversePostOrder()) flowThrough(node, states.get(node));
        if (uses != null) uses.report(findings);
    }

    /** By the calling convention, a function waits for what its caller has in flight. */
    @Override
    public InFlight initial(int root) {
        InFlight state = new InFlight(generation, uses);
        if (root != 0 || !paths.isCallable()) return state;
        int vgprs = Access.of(Registers.VGPR0, CALLER_VGPRS, Half.WHOLE, Access.IMPLICIT);
        int sgprs = Access.of(Registers.SGPR0, Registers.SGPRS, Half.WHOLE, Access.IMPLICIT);
        for (Event event : List.of(Event.FLAT_VMEM, Event.FLAT_LDS, Event.SAMPLE, Event.BVH, Event.SMEM)) {
            if (event.counter(generation).capacity(generation) == 0) continue;
            int access = event == Event.SMEM ? sgprs : vgprs;
            state.add(new Pending(Pending.CALLER, Pending.Registers.of(access, true), access, List.of(event)));
        }
        return state;
    }

    @Override
    public InFlight copy(InFlight state) {
        return state.copy();
    }

    @Override
    public boolean join(InFlight state, InFlight other) {
        return state.join(other);
    }

    @Override
    public void flowThrough(int node, InFlight state) {
        WaveMode mode = modes.get(node).copy();
        for (int at = paths.start(node); at < paths.end(node); at++) {
            if (code[at].isOpaque()) {
                for (Pending entry : state.entries()) entry.isInDoubt = true;
            } else {
                step(at, state, mode);
            }
        }
        if (paths.callsOut(node) || paths.jumpsOut(node)) {
            resolve(paths.end(node) - 1, state, conflicts.onLeaving(paths.end(node) - 1, state, paths.returns(node)));
            while (!state.entries().isEmpty()) state.settle(state.entries().size() - 1);
        }
    }

    private void step(int at, InFlight state, WaveMode mode) {
        Instruction instruction = code[at];
        Wait wait = WaitCodec.decode(instruction, generation);
        if (!wait.isNone()) {
            state.await(at, wait);
            if (uses != null) uses.reach(at, mode.isExpert());
        }
        if (instruction.is(Kind.WAIT)) return;
        MemoryUse use = MemoryUse.of(instruction);
        List<Event> drained = Events.drainedBy(instruction, generation);
        if (!state.entries().isEmpty()) {
            state.drain(mode.drainedBy(instruction));
            state.drain(drained);
            resolve(at, state, conflicts.of(at, use, state));
        }
        boolean wasExpert = mode.isExpert();
        mode.read(instruction);
        issue(at, use, state, mode);
        mode.write(instruction);
        if (wasExpert && !mode.isExpert()) state.entries().removeIf(entry -> !mode.enables(entry.event()));
    }

    private void resolve(int at, InFlight state, List<Conflict> found) {
        if (found.isEmpty()) return;
        if (isReporting) words.report(at, found);
        for (Conflict conflict : found) {
            if (conflict.cause().isCertain()) state.assume(conflict.entry().neededWait(generation));
        }
    }

    private void issue(int at, MemoryUse use, InFlight state, WaveMode mode) {
        Instruction instruction = code[at];
        List<Event> events = Events.of(instruction, generation);
        if (events.isEmpty()) return;
        if (!state.entries().isEmpty()) {
            for (Event event : events) state.count(event, event.weight(instruction));
        }
        // A prefetch from the wrong address does no harm.
        if (instruction.opcode().kind().isMemory()
                && instruction.opcode().mnemonic().contains("prefetch")) return;
        for (Event event : events) {
            if (mode.enables(event) && !(hasNoLds && event == Event.FLAT_LDS))
                guardRegisters(at, event, events, state, mode);
        }
        // Plain loads are followed by their registers alone.
        if (use != MemoryUse.NONE
                && use != MemoryUse.LOAD
                && use != MemoryUse.BARRIER
                && events.getFirst().stage() == Stage.DONE) {
            Pending.Memory guard =
                    new Pending.Memory(use, instruction.annotations().tokens(), false);
            state.add(new Pending(at, guard, 0, List.of(events.getFirst())));
        }
    }

    private void guardRegisters(int at, Event event, List<Event> all, InFlight state, WaveMode mode) {
        List<Event> proofs = proofs(event, all);
        for (int write : code[at].writes()) {
            if (!event.guardsResult(write) || (event.stage() == Stage.COMMITTED && !mode.isExposed(write))) continue;
            // VCC has one forwarding path, so the last write decides which wait it needs.
            if (event.stage() == Stage.COMMITTED && Registers.isVcc(Access.first(write))) {
                state.entries()
                        .removeIf(entry ->
                                entry.event().stage() == Stage.COMMITTED && Access.overlap(entry.access, write));
            }
            int access = event.stage() == Stage.DONE ? Halves.loaded(code[at], write, generation) : write;
            state.add(new Pending(at, Pending.Registers.of(access, true), access, proofs));
        }
        for (int read : code[at].reads()) {
            if (event.guardsSource(read)) state.add(new Pending(at, Pending.Registers.of(read, false), read, proofs));
        }
    }

    private static List<Event> proofs(Event event, List<Event> all) {
        if (all.size() == 1) return all;
        List<Event> proofs = new ArrayList<>(List.of(event));
        for (Event other : all) {
            if (other != event && event.isImpliedBy(other)) proofs.add(other);
        }
        return proofs;
    }
}
