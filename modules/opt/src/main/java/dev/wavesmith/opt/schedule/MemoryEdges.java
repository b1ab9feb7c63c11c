package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.opt.waits.CountedAccesses;
import dev.wavesmith.opt.waits.MemoryOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The edges that keep memory operations in order. Global memory is one location. In LDS, two accesses are free of each
 * other if both only read, or if {@link LdsAliases} tells them apart. Waits and whatever synchronizes are fences that no
 * access passes.
 */
final class MemoryEdges {
    /** An LDS write is compared with this many earlier accesses at most, which keeps the work linear. */
    private static final int WINDOW = 64;

    /** Members keep their order to the anchors, and not to each other. */
    private final class Chain {
        private final List<Integer> members = new ArrayList<>();
        private int anchor = Edges.NONE;

        void reset() {
            members.clear();
            anchor = Edges.NONE;
        }

        void add(int node, boolean isAnchor) {
            edges.add(anchor, node, 0);
            if (!isAnchor) {
                members.add(node);
                return;
            }
            for (int member : members) edges.add(member, node, 0);
            members.clear();
            anchor = node;
        }
    }

    private final Instruction[] code;
    private final Generation generation;
    private final Outlook outlook;
    private final Edges edges;
    private final LdsAliases aliases;
    private final BitSet counted;
    private final boolean keepsReadOrder;
    private final Chain accesses = new Chain();
    private final Chain global = new Chain();
    private final Chain lds = new Chain();
    private final Chain barriers = new Chain();
    private final Map<Counter, Chain> counters = new EnumMap<>(Counter.class);

    /** The members of {@link #lds} that write. */
    private final List<Integer> ldsWrites = new ArrayList<>();

    private int start;

    MemoryEdges(Kernel kernel, Settings settings, Outlook outlook, Edges edges) {
        this.code = kernel.flow().code();
        this.generation = kernel.target().generation();
        this.outlook = outlook;
        this.edges = edges;
        this.aliases = new LdsAliases(kernel, settings.lanes());
        this.counted = CountedAccesses.of(kernel);
        this.keepsReadOrder = settings.readOrder() == Settings.ReadOrder.PROGRAM_ORDER;
    }

    void reset(Region region) {
        start = region.start();
        accesses.reset();
        global.reset();
        lds.reset();
        barriers.reset();
        counters.clear();
        ldsWrites.clear();
    }

    void add(int node) {
        Instruction instruction = code[start + node];
        boolean isBarrier = instruction.is(Kind.BARRIER);
        if (instruction.is(Kind.WAIT)) {
            addWait(node, WaitCodec.decode(instruction, generation));
        } else if (isBarrier || outlook.isAccess(start + node)) {
            accesses.add(node, !isBarrier && MemoryOrder.synchronizes(instruction));
            if (isBarrier) barriers.add(node, true);
            if (!instruction.is(Kind.LDS)) global.add(node, Instructions.writesGlobal(instruction));
            if (isBarrier || Instructions.touchesLds(instruction))
                addLds(node, isBarrier || Instructions.writesLds(instruction));
            if (!counted.isEmpty()) addCounted(node);
        }
    }

    private void addWait(int node, Wait wait) {
        for (int member : accesses.members) {
            for (Event event : Events.of(code[start + member], generation)) {
                boolean isAwaited = event.stage() == Event.Stage.DONE && wait.has(event.counter(generation));
                if (isAwaited && !counted.get(start + member))
                    edges.add(member, node, outlook.cost(start + member).latency());
            }
        }
        accesses.add(node, true);
    }

    private void addLds(int node, boolean writes) {
        int at = start + node;
        boolean isAnchor = writes ? !aliases.mayBeApart(at) || lds.members.size() > WINDOW : keepsReadOrder;
        if (isAnchor) {
            ldsWrites.clear();
        } else {
            for (int earlier : writes ? lds.members : ldsWrites) {
                if (!aliases.areApart(start + earlier, at)) edges.add(earlier, node, 0);
            }
            if (writes) ldsWrites.add(node);
        }
        lds.add(node, isAnchor);
    }

    private void addCounted(int node) {
        for (Event event : Events.of(code[start + node], generation)) {
            if (event.stage() != Event.Stage.DONE || !event.isInOrder()) continue;
            counters.computeIfAbsent(event.counter(generation), _ -> new Chain())
                    .add(node, counted.get(start + node));
        }
    }
}
