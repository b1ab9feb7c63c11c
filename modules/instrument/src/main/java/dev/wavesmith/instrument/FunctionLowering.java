package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.FunctionPatch;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.MarkerWord;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes the code of one function's sites. Sites with no instruction left between them form a run. A run either lies
 * in one block that only the chosen waves enter, or stands in line between scheduling barriers.
 */
final class FunctionLowering {
    private static final Operand NOTHING_CROSSES = Operand.i32(0);

    private final DeviceFunction function;
    private final List<Instruction> instructions;
    private final MarkerOptions options;
    private final MarkerIds ids;
    private final SharedCode shared;
    private final CodeWriter code;
    private final WordWriter unguarded;
    private final BitSet removed = new BitSet();

    FunctionLowering(DeviceFunction function, MarkerOptions options, MarkerIds ids, SharedCode shared) {
        this.function = function;
        this.instructions = function.instructions();
        this.options = options;
        this.ids = ids;
        this.shared = shared;
        this.code = new CodeWriter(function.body(), shared);
        this.unguarded = new WordWriter(code, function.family(), options.clock(), Optional.empty());
    }

    FunctionPatch lower(List<Site> sites) {
        for (int i = 0; i < instructions.size(); i++) {
            if (function.isMarker(i)) remove(i);
        }
        if (sites.isEmpty()) return code.patch();
        Optional<Operand> inScope = checkScope();
        if (inScope.isPresent() && !options.inlineGuard()) removeBarriersOfNumericMarkers(sites);
        for (int first = 0, end = 0; first < sites.size(); first = end) {
            int next = removed.nextClearBit(sites.get(first).position());
            while (end < sites.size() && sites.get(end).position() <= next) end++;
            code.moveBefore(next);
            writeRun(mergeTransitions(sites.subList(first, end)), next, inScope);
        }
        return code.patch();
    }

    /** 1 if every mask has the bit of the wave's id, and otherwise 0. Empty if all waves emit. */
    private Optional<Operand> checkScope() {
        code.moveBefore(function.entryPosition());
        Optional<Operand> all = Optional.empty();
        for (Map.Entry<Scope, Integer> mask : options.masks().entrySet()) {
            Operand field = Operand.i32(mask.getKey().field(function.family()));
            Operand id = code.value("i32", code.call(Intrinsic.GET_REGISTER), field, ")");
            Operand shifted = code.binary("lshr", Operand.i32(mask.getValue()), id.value());
            all = Optional.of(
                    code.binary("and", shifted, all.map(Operand::value).orElse("1")));
        }
        return all;
    }

    /** The header puts a numeric marker between two barriers. In a block of its own it needs neither. */
    private void removeBarriersOfNumericMarkers(List<Site> sites) {
        for (Site site : sites) {
            int at = site.position();
            if (site.mark() instanceof Mark.Numeric && at > 0 && isFullBarrier(at - 1) && isFullBarrier(at + 1)) {
                remove(at - 1);
                remove(at + 1);
            }
        }
    }

    private static List<Site> mergeTransitions(List<Site> run) {
        List<Site> merged = new ArrayList<>();
        for (Site site : run) {
            if (site.mark() instanceof Mark.Named entry
                    && entry.flags() == MarkerWord.ENTER
                    && !merged.isEmpty()
                    && merged.getLast().mark() instanceof Mark.Exit) {
                Mark transition = new Mark.Named(entry.marker(), MarkerWord.ENTER | MarkerWord.EXIT, Optional.empty());
                merged.set(merged.size() - 1, new Site(site.position(), site.origin(), transition));
            } else {
                merged.add(site);
            }
        }
        return merged;
    }

    private void writeRun(List<Site> run, int next, Optional<Operand> inScope) {
        code.locateAt(run.getFirst().origin());
        // An address trace is a loop, which no branch inside one piece of assembly can skip.
        boolean needsBlock = !options.inlineGuard() || run.getLast().mark() instanceof Mark.Address;
        if (inScope.isPresent() && needsBlock) writeGuardedBlock(run, next, inScope.get());
        else writeInLine(run, next, inScope);
    }

    private void writeGuardedBlock(List<Site> run, int next, Operand inScope) {
        String suffix = code.labelSuffix();
        // The opaque copy stops the back end from merging all comparisons into one lane mask, which costs vector work.
        Operand copy = code.value("i32", "call i32 asm sideeffect \"\", \"=s,0\"(", inScope, ")");
        Operand taken = code.value("i1", "icmp ne ", copy, ", 0");
        code.line("br ", taken, ", label %sqtt.trace", suffix, ", label %sqtt.skip", suffix);
        code.startBlock("sqtt.trace" + suffix);
        for (Site site : run) writeSite(site, payloadOf(site), unguarded);
        code.jumpTo("sqtt.skip" + suffix);
        // Otherwise the scheduler could move work between the marker and the barrier that it times.
        Instruction following = instructions.get(next);
        if (following.is("fence") || AutomaticSites.isBarrier(following)) writeSchedulingBarrier();
    }

    private void writeInLine(List<Site> run, int next, Optional<Operand> guard) {
        int previous = removed.previousClearBit(next - 1);
        boolean separated = previous >= 0 && stopsScheduler(previous);
        WordWriter words =
                guard.isEmpty() ? unguarded : new WordWriter(code, function.family(), options.clock(), guard);
        for (Site site : run) {
            // Before the barrier, so that nothing comes between a marker and its payload.
            Optional<Operand> payload = payloadOf(site);
            if (!separated) writeSchedulingBarrier();
            writeSite(site, payload, words);
            separated = false;
        }
        if (!stopsScheduler(next)) writeSchedulingBarrier();
    }

    private Optional<Operand> payloadOf(Site site) {
        return site.mark() instanceof Mark.Named named ? named.payload().map(code::firstLane) : Optional.empty();
    }

    private void writeSite(Site site, Optional<Operand> payload, WordWriter words) {
        code.locateAt(site.origin());
        shared.boundary().ifPresent(code::line);
        switch (site.mark()) {
            case Mark.Named named -> {
                words.header(MarkerWord.of(ids.of(named.marker()), named.flags()));
                payload.ifPresent(words::scalar);
            }
            case Mark.Exit _ -> words.header(MarkerWord.EXIT);
            case Mark.FunctionEdge edge ->
                words.header(edge.entry() ? MarkerWord.of(ids.of(edge.function()), MarkerWord.ENTER) : MarkerWord.EXIT);
            case Mark.Numeric numeric -> words.numeric(numeric);
            case Mark.Address address -> {
                words.header(MarkerWord.of(ids.of(address), MarkerWord.POINT));
                new AddressWriter(code, words, shared).write(address);
            }
        }
        shared.boundary().ifPresent(code::line);
    }

    private void writeSchedulingBarrier() {
        code.line(code.call(Intrinsic.SCHEDULING_BARRIER), NOTHING_CROSSES, ")");
    }

    private boolean stopsScheduler(int index) {
        Instruction instruction = instructions.get(index);
        return instruction.is("fence") || instruction.callee().equals(Intrinsic.SCHEDULING_BARRIER.function);
    }

    private boolean isFullBarrier(int index) {
        Instruction instruction = instructions.get(index);
        return instruction.callee().equals(Intrinsic.SCHEDULING_BARRIER.function)
                && instruction.argument(0).equals(NOTHING_CROSSES);
    }

    private void remove(int index) {
        removed.set(index);
        code.patch().remove(index);
    }
}
