package dev.wavesmith.check;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the paths on which two branches disagree about one SGPR, such as one that skips a prefetch because the trip
 * count is 0 and then enters the loop because it is not.
 *
 * <p>Each node is copied once for each set of {@link ValueRange}s that can be known on reaching it, and a copy has no
 * edge that its ranges rule out. A range is forgotten when its register is written or no branch ahead asks about it, so
 * the copies soon merge again. Forgetting only adds paths, which makes every limit here safe.
 */
final class Correlation {
    private static final int MOST_COPIES = 16;
    private static final int MOST_RANGES = 16;
    /** The instructions in all further copies of nodes. It keeps the cost small beside that of a very long kernel. */
    private static final int MOST_COPIED = 250_000;

    /**
     * What a node does to the SGPRs.
     *
     * @param constants those of the written ones that end up with a known value
     * @param taken where its branch goes to the first of its two successors
     */
    private record Effect(
            BitSet written,
            List<ValueRange> constants,
            @Nullable ValueRange taken) {}

    private record Copy(int node, Set<ValueRange> known) {}

    private final Paths paths;
    private final Graph graph;
    private final Effect[] effects;
    /** By node, the SGPRs that a branch may ask about before they are written. */
    private final BitSet[] asked;
    /** The nodes whose branch was found to go one way only, in some copy. */
    private final BitSet decided = new BitSet();

    private final List<Copy> copies = new ArrayList<>();
    private final List<int[]> successors = new ArrayList<>();
    private final Map<Copy, Integer> numbers = new HashMap<>();
    private final int[] copyCounts;
    private int copied;

    private Correlation(Paths paths, Effect[] effects, BitSet branches) {
        this.paths = paths;
        this.graph = paths.graph();
        this.effects = effects;
        this.asked = new BitSet[graph.size()];
        this.copyCounts = new int[graph.size()];
        findAsked(branches);
        for (int root : graph.roots()) number(root, Set.of());
        for (int copy = 0; copy < copies.size(); copy++) follow(copies.get(copy));
    }

    /** The paths that are left; {@code paths} itself if none could be ruled out. */
    static Paths prune(Paths paths) {
        Effect[] effects = new Effect[paths.graph().size()];
        Arrays.setAll(effects, node -> effect(paths, node));
        BitSet all = new BitSet();
        all.set(0, effects.length);
        BitSet decided = new Correlation(paths, effects, all).decided;
        if (decided.isEmpty()) return paths;
        // The second time, no copies are made for the sake of a branch that they do not decide.
        Correlation pruned = new Correlation(paths, effects, decided);
        Graph.Builder builder = Graph.builder(pruned.copies.size());
        for (int root = 0; root < paths.graph().roots().length; root++) builder.root(root);
        for (int from = 0; from < pruned.copies.size(); from++) {
            for (int to : pruned.successors.get(from)) builder.edge(from, to);
        }
        return new Paths(paths, pruned.copies.stream().mapToInt(Copy::node).toArray(), builder.build());
    }

    private static Effect effect(Paths paths, int node) {
        BitSet written = new BitSet();
        List<ValueRange> constants = new ArrayList<>();
        ValueRange ifScc = null;
        boolean isSccFound = false;
        if (paths.callsOut(node)) written.set(0, Registers.SGPRS);
        for (int at = paths.scalarWriterBefore(paths.end(node));
                at >= paths.start(node);
                at = paths.scalarWriterBefore(at)) {
            Instruction instruction = paths.code()[at];
            if (instruction.isOpaque() || instruction.has(Trait.INDEXED)) written.set(0, Registers.SGPRS);
            ValueRange constant = ValueRange.assignedBy(instruction);
            if (constant != null && !written.get(constant.sgpr())) constants.add(constant);
            for (int write : instruction.writes()) {
                int first = Access.first(write);
                if (Registers.isSgpr(first)) written.set(first - Registers.SGPR0, Access.end(write) - Registers.SGPR0);
                if (first != Registers.SCC || isSccFound) continue;
                isSccFound = true;
                ValueRange tested = ValueRange.testedBy(instruction);
                if (tested != null && !written.get(tested.sgpr())) ifScc = tested;
            }
        }
        return new Effect(written, constants, ifScc == null ? null : whereTaken(paths, node, ifScc));
    }

    private static @Nullable ValueRange whereTaken(Paths paths, int node, ValueRange ifScc) {
        int end = paths.end(node);
        int[] next = paths.graph().successors(node);
        Instruction branch = paths.code()[end - 1];
        if (!branch.is(Kind.CONDITIONAL_BRANCH) || next.length != 2) return null;
        if (paths.start(next[0]) == end || paths.start(next[1]) != end) return null;
        return branch.is("s_cbranch_scc1") ? ifScc : branch.is("s_cbranch_scc0") ? ifScc.complement() : null;
    }

    private void findAsked(BitSet branches) {
        Arrays.setAll(asked, _ -> new BitSet());
        BitSet stale = (BitSet) branches.clone();
        for (int node = stale.length() - 1; node >= 0; node = stale.length() - 1) {
            stale.clear(node);
            BitSet sgprs = new BitSet();
            for (int next : graph.successors(node)) sgprs.or(asked[next]);
            ValueRange taken = effects[node].taken();
            if (taken != null && branches.get(node)) sgprs.set(taken.sgpr());
            sgprs.andNot(effects[node].written());
            if (sgprs.equals(asked[node])) continue;
            asked[node] = sgprs;
            for (int before : graph.predecessors(node)) stale.set(before);
        }
    }

    private void follow(Copy copy) {
        Effect effect = effects[copy.node()];
        Set<ValueRange> known = new HashSet<>(effect.constants());
        for (ValueRange range : copy.known()) {
            if (!effect.written().get(range.sgpr())) known.add(range);
        }
        int[] next = graph.successors(copy.node()).clone();
        ValueRange taken = effect.taken();
        if (taken == null) {
            for (int i = 0; i < next.length; i++) next[i] = number(next[i], known);
        } else if (taken.agreesWith(known) && taken.complement().agreesWith(known)) {
            next[0] = number(next[0], with(known, taken));
            next[1] = number(next[1], with(known, taken.complement()));
        } else {
            decided.set(copy.node());
            next = new int[] {number(next[taken.agreesWith(known) ? 0 : 1], known)};
        }
        successors.add(next);
    }

    private static Set<ValueRange> with(Set<ValueRange> known, ValueRange range) {
        Set<ValueRange> more = new HashSet<>(known);
        more.add(range);
        return more;
    }

    private int number(int node, Set<ValueRange> known) {
        Set<ValueRange> kept = Set.of();
        for (ValueRange range : known) {
            if (asked[node].get(range.sgpr())) kept = with(kept, range);
        }
        Copy copy = new Copy(node, kept);
        boolean isTooMuch = kept.size() > MOST_RANGES || copyCounts[node] >= MOST_COPIES || copied > MOST_COPIED;
        if (isTooMuch && !numbers.containsKey(copy)) copy = new Copy(node, Set.of());
        Integer present = numbers.putIfAbsent(copy, copies.size());
        if (present != null) return present;
        if (copyCounts[node]++ > 0) copied += 1 + paths.end(node) - paths.start(node);
        copies.add(copy);
        return copies.size() - 1;
    }
}
