package dev.wavesmith.synth;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Footprint;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** A synthetic wave. It runs one instruction at a time, and each takes one tick after its stall. */
final class Walker {
    private static final class Stop {
        final CodeLine line;
        final Footprint footprint;
        long visits;

        Stop(CodeLine line, Family family) {
            this.line = line;
            this.footprint = Footprint.of(line, family);
        }
    }

    private static final int LAUNCH_CYCLES = 32;

    private final Run run;
    private final Workgroup group;
    private final Emitter.Place place;
    private final Script script;
    private final boolean gfx9;
    private final Map<Long, Stop> stops = new HashMap<>();
    private final ArrayDeque<Long> returns = new ArrayDeque<>();
    private OptionalInt m0 = OptionalInt.empty();

    Walker(Run run, Workgroup group, Emitter.Place place, Script script) {
        this.run = run;
        this.group = group;
        this.place = place;
        this.script = script;
        this.gfx9 = run.family() == Family.GFX9;
    }

    void start(long time) {
        run.emit(time, tokens -> tokens.start(time, place));
        goTo(run.entry, time + LAUNCH_CYCLES);
    }

    private void goTo(long address, long time) {
        run.at(time, () -> attempt(address, time));
    }

    private void attempt(long address, long now) {
        Stop stop = stopAt(address);
        while (stop.footprint.presence() == Footprint.Presence.NEVER) stop = stopAt(stop.line.next());
        CodeLine line = stop.line;
        long visit = stop.visits++;
        long issue = run.onTick(now + script.stall(line, visit, now));
        if (line.kind() == Kind.END) end(line, now, issue);
        else if (line.mnemonic().equals("s_barrier") || line.mnemonic().equals("s_barrier_wait"))
            barrier(line, now, issue);
        else goTo(issue(stop, visit, now, issue), issue + run.tick());
    }

    /** Returns the address of the next instruction. */
    private long issue(Stop stop, long visit, long now, long issue) {
        CodeLine line = stop.line;
        script.ran(line, now, issue);
        boolean taken =
                line.kind() == Kind.BRANCH || (line.kind() == Kind.CONDITIONAL_BRANCH && script.taken(line, visit));
        boolean message = gfx9 && stop.footprint.presence() == Footprint.Presence.UNLIKELY;
        Category category = taken ? Category.JUMP : message ? Category.MESSAGE : stop.footprint.usual();
        if (issue > now && category != Category.IMMED) {
            long stalled = now + run.emitter.stallLag();
            run.emit(stalled, tokens -> tokens.stalled(stalled, place));
        }
        if (line.kind() == Kind.CALL || line.kind() == Kind.JUMP) {
            long target = target(line, visit);
            run.emit(issue, tokens -> tokens.jump(issue, place, run.loadAddress + target));
            return target;
        }
        run.emit(issue, tokens -> tokens.issue(issue, place, category));
        followMarkers(line, visit, issue);
        return taken ? line.branchTarget() : line.next();
    }

    private long target(CodeLine line, long visit) {
        if (line.kind() == Kind.JUMP) return returns.isEmpty() ? script.target(line, visit) : returns.pop();
        returns.push(line.next());
        return line.branchTarget() == CodeLine.NO_TARGET ? script.target(line, visit) : line.branchTarget();
    }

    private void followMarkers(CodeLine line, long visit, long time) {
        if (line.text().startsWith(" m0,", line.text().indexOf(' '))) {
            m0 = line.mnemonic().startsWith("s_mov") ? constant(line) : OptionalInt.empty();
        } else if (line.mnemonic().startsWith("s_ttracedata")) {
            boolean immediate = line.mnemonic().endsWith("_imm");
            int value = (immediate ? constant(line) : m0).orElseGet(() -> script.data(line, visit));
            run.emit(time, tokens -> tokens.shaderData(time, place, value, immediate));
        }
    }

    private static OptionalInt constant(CodeLine line) {
        String operand = line.text().substring(line.text().lastIndexOf(' ') + 1);
        return operand.matches("-?(0x\\p{XDigit}+|\\d+)")
                ? OptionalInt.of(Long.decode(operand).intValue())
                : OptionalInt.empty();
    }

    private void barrier(CodeLine line, long now, long arrival) {
        if (gfx9) run.emit(now, tokens -> tokens.issue(now, place, Category.MESSAGE));
        boolean silent = run.emitter.header().get(Field.NO_BARRIER_WAITS) != 0;
        run.at(
                arrival,
                () -> group.arrive(arrival, last -> {
                    long release = last + run.tick();
                    script.ran(line, now, release);
                    if (!silent) run.emit(release, tokens -> tokens.issue(release, place, Category.IMMED));
                    goTo(line.next(), release + run.tick());
                }));
    }

    private void end(CodeLine line, long now, long issue) {
        script.ran(line, now, issue);
        if (gfx9) run.emit(issue, tokens -> tokens.issue(issue, place, Category.MESSAGE));
        long end = issue + run.tick();
        run.emit(end, tokens -> tokens.end(end, place));
        run.at(end, () -> group.leave(end));
    }

    private Stop stopAt(long address) {
        return stops.computeIfAbsent(address, _ -> {
            CodeLine line = run.code.lineAt(address);
            if (line == null)
                throw new IllegalStateException("the path leaves the code at 0x" + Long.toHexString(address));
            return new Stop(line, run.family());
        });
    }
}
