package dev.wavesmith.opt.pipeline;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Scope;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says what a pipeline has changed, loop by loop. An instruction counts for the innermost loop that it is in. */
public final class Changes {
    private static final int MOST_REASONS = 3;
    private static final List<Column> COLUMNS = List.of(
            Column.text("loop"),
            Column.number("instructions"),
            Column.number("moved"),
            Column.number("deleted"),
            Column.number("waits_before"),
            Column.number("waits_after"),
            Column.number("nops_before"),
            Column.number("nops_after"),
            Column.number("skipped"));

    /** The counts of one loop, or of the code outside loops. Nops are counted in wait states. */
    public static final class Tally {
        private int instructions;
        private int skipped;
        private int moved;
        private int deleted;
        private final int[] waits = new int[2];
        private final int[] nops = new int[2];

        public int instructions() {
            return instructions;
        }

        public int skipped() {
            return skipped;
        }

        public int moved() {
            return moved;
        }

        public int deleted() {
            return deleted;
        }
    }

    private final Optimized optimized;
    private final Map<String, Tally> loops = new LinkedHashMap<>();
    private final Tally outside = new Tally();

    public Changes(Optimized optimized) {
        this.optimized = optimized;
        ControlFlow old = optimized.original().flow();
        for (int block = 0; block < old.blockCount(); block++) {
            if (!old.graph().isReachable(block)) continue;
            Tally tally = tally(old, block);
            int size = old.end(block) - old.start(block);
            tally.instructions += size;
            if (optimized.skipped().containsKey(block)) tally.skipped += size;
            tally.deleted += count(old, block, tally, 0).length;
        }
        ControlFlow flow = optimized.kernel().flow();
        for (int block = 0; block < flow.blockCount(); block++) {
            if (!flow.graph().isReachable(block)) continue;
            Tally tally = tally(flow, block);
            int[] places = count(flow, block, tally, 1);
            tally.deleted -= places.length;
            tally.moved += places.length - longestRise(places);
        }
    }

    /** By the label of each loop's header, in layout order. */
    public Map<String, Tally> loops() {
        return loops;
    }

    private Tally tally(ControlFlow flow, int block) {
        Loop loop = flow.loops().innermost(block);
        return loop == null ? outside : loops.computeIfAbsent(name(flow, loop), _ -> new Tally());
    }

    /** A header that is entered only by falling through has no label, so the loop goes by the first that it has. */
    private static String name(ControlFlow flow, Loop loop) {
        Label label = flow.label(loop.header());
        for (int i = 0; label == null && i < loop.nodes().length; i++) label = flow.label(loop.nodes()[i]);
        return label == null ? "(unnamed)" : label.name();
    }

    /** Counts a block's guards, and returns the places in the file of its other instructions. */
    private int[] count(ControlFlow flow, int block, Tally tally, int side) {
        int[] places = new int[flow.end(block) - flow.start(block)];
        int count = 0;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            if (instruction.is(Kind.WAIT)) tally.waits[side]++;
            else if (Instructions.isNop(instruction))
                tally.nops[side] += Clock.WAIT_STATES.ticks(
                        instruction, optimized.kernel().target().generation());
            else if (!Instructions.isGuard(instruction) && instruction.span() != null)
                places[count++] = Scope.place(instruction);
        }
        return Arrays.copyOf(places, count);
    }

    /** The most instructions that are still in their old order; the others have moved. */
    private static int longestRise(int[] places) {
        int[] ends = new int[places.length];
        int length = 0;
        for (int place : places) {
            int at = length > 0 && ends[length - 1] < place ? length : -1 - Arrays.binarySearch(ends, 0, length, place);
            ends[at] = place;
            length = Math.max(length, at + 1);
        }
        return length;
    }

    public void write(TextBuffer out) {
        out.line(Texts.printable(
                optimized.original().name() + " (" + optimized.original().target() + ")"));
        try (Table table = Table.open(Format.TEXT, out, COLUMNS)) {
            loops.forEach((name, tally) -> addRow(table, name, tally));
            addRow(table, "(outside loops)", outside);
        }
        Set<String> reasons = new LinkedHashSet<>();
        optimized.skipped().forEach((block, reason) -> {
            if (optimized.original().flow().graph().isReachable(block)) reasons.add(reason);
        });
        reasons.stream().limit(MOST_REASONS).forEach(reason -> out.line(Texts.printable("skipped: " + reason)));
        if (reasons.size() > MOST_REASONS)
            out.line("skipped: and " + Texts.count(reasons.size() - MOST_REASONS, "more reason"));
    }

    private static void addRow(Table table, String name, Tally tally) {
        table.add(name).add(tally.instructions).add(tally.moved).add(tally.deleted);
        table.add(tally.waits[0]).add(tally.waits[1]).add(tally.nops[0]).add(tally.nops[1]);
        table.add(tally.skipped).endRow();
    }
}
