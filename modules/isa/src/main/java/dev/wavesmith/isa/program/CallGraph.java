package dev.wavesmith.isa.program;

import dev.wavesmith.isa.graph.Graph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds {@link ControlFlow#acrossCalls}. */
final class CallGraph {
    private CallGraph() {}

    static Graph link(ControlFlow flow) {
        Graph plain = flow.graph();
        Graph.Builder linked = Graph.builder(plain.size());
        Map<Integer, List<Integer>> returnsOfRoutine = new HashMap<>();
        for (int block = 0; block < plain.size(); block++) {
            for (int callee : flow.callees(block)) {
                linked.edge(block, callee);
                List<Integer> returns = returnsOfRoutine.computeIfAbsent(callee, entry -> returns(flow, entry));
                for (int next : plain.successors(block)) {
                    for (int last : returns) linked.edge(last, next);
                }
            }
            if (flow.callees(block).length > 0) continue;
            for (int next : plain.successors(block)) linked.edge(block, next);
        }
        if (returnsOfRoutine.isEmpty()) return plain;
        for (int root : plain.roots()) {
            if (!returnsOfRoutine.containsKey(root)) linked.root(root);
        }
        return linked.build();
    }

    private static List<Integer> returns(ControlFlow flow, int entry) {
        List<Integer> returns = new ArrayList<>();
        BitSet seen = new BitSet();
        ArrayDeque<Integer> pending = new ArrayDeque<>(List.of(entry));
        while (!pending.isEmpty()) {
            int block = pending.remove();
            if (seen.get(block)) continue;
            seen.set(block);
            if (flow.exit(block) == ControlFlow.Exit.RETURN) returns.add(block);
            for (int next : flow.graph().successors(block)) pending.add(next);
        }
        return returns;
    }
}
