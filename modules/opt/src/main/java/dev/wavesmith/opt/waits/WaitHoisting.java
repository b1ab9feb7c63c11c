package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Finds the waits that are better made at the end of an earlier block; see {@link WaitInserter}. */
final class WaitHoisting {
    /** That an instruction had to wait for an earlier one of some age. */
    private record Need(Event event, int producer, int consumer, int age) {}

    private final ControlFlow flow;
    private final Generation generation;
    private final long[] events;
    private final Set<Need> needs = new LinkedHashSet<>();
    private final Map<Integer, InFlight> atExits = new HashMap<>();
    private final Map<Integer, Wait> atEnds = new HashMap<>();
    private final Map<Loop, Set<Counter>> countersOfLoop = new HashMap<>();
    private final boolean hasTransfers;
    private boolean isSettled;

    WaitHoisting(ControlFlow flow, Generation generation, long[] events) {
        this.flow = flow;
        this.generation = generation;
        this.events = events;
        this.hasTransfers =
                Arrays.stream(flow.code()).anyMatch(each -> each.transfersLds() && each.tokens().length > 0);
    }

    void noteNeed(Event event, int producer, int consumer, int age) {
        if (isSettled || event.stage() != Event.Stage.DONE || producer == EventQueue.INHERITED) return;
        int block = flow.blockOf(consumer);
        if (producer < flow.start(block) || producer >= flow.end(block))
            needs.add(new Need(event, producer, consumer, age));
    }

    /** Applies the wait at the end of a block, if it has one. */
    void leave(int block, InFlight state) {
        if (isSettled) state.apply(atEnd(block));
        else if (hasTransfers) atExits.put(block, state.copy(EventSet.DONE));
    }

    Wait atEnd(int block) {
        return atEnds.getOrDefault(block, Wait.NONE);
    }

    /** Decides, from the needs of a first solution, and tells whether any wait is to move. */
    boolean settle() {
        isSettled = true;
        for (Need need : needs) {
            if (flow.code()[need.producer()].transfersLds()) evenOutPaths(need);
            else hoistOutOfLoop(need);
        }
        return !atEnds.isEmpty();
    }

    private void hoistOutOfLoop(Need need) {
        Loop loop = flow.loops().innermost(flow.blockOf(need.consumer()));
        Counter counter = need.event().counter(generation);
        if (loop == null || countersOfLoop.computeIfAbsent(loop, this::counters).contains(counter)) return;
        int[] entries = Arrays.stream(flow.graph().predecessors(loop.header()))
                .filter(block -> !loop.contains(block))
                .toArray();
        if (entries.length != 1) return;
        // The age is the same all through the loop, since the loop adds nothing to the counter.
        waitAtEnd(entries[0], counter, need.event().isInOrder() ? need.age() : 0);
    }

    private Set<Counter> counters(Loop loop) {
        long raised = 0;
        for (int block : loop.nodes()) {
            for (int at = flow.start(block); at < flow.end(block); at++) raised |= events[at];
        }
        Set<Counter> counters = EnumSet.noneOf(Counter.class);
        for (long rest = raised; rest != 0; rest &= rest - 1)
            counters.add(Event.first(rest).counter(generation));
        return counters;
    }

    private void evenOutPaths(Need need) {
        int join = flow.blockOf(need.consumer());
        Loop loop = flow.loops().innermost(join);
        if (loop != null && loop.header() == join) return;
        int[] paths = flow.graph().predecessors(join);
        int oldest =
                Arrays.stream(paths).map(path -> ageAtExit(path, need)).max().orElse(-1);
        for (int path : paths) {
            int age = ageAtExit(path, need);
            boolean leadsOnlyThere = flow.graph().successors(path).length == 1;
            if (age >= 0 && age < oldest && leadsOnlyThere)
                waitAtEnd(path, need.event().counter(generation), age);
        }
    }

    /** -1 if the producer has finished there. */
    private int ageAtExit(int block, Need need) {
        InFlight state = atExits.get(block);
        return state == null ? -1 : state.age(need.event(), need.producer());
    }

    private void waitAtEnd(int block, Counter counter, int limit) {
        if (flow.end(block) > flow.start(block) && !flow.endsInCall(block))
            atEnds.merge(block, Wait.of(counter, limit), Wait::and);
    }
}
