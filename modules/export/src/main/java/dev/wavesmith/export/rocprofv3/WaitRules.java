package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.analysis.flow.Program;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Looks up what a traced instruction does to the wait counters. Thread-safe. */
final class WaitRules {
    /** The counters that a viewer draws arrows for, in the order in which rocprofv3 lists them. */
    static final List<Counter> COUNTERS = List.of(
            Counter.DS,
            Counter.KM,
            Counter.LOAD,
            Counter.STORE,
            Counter.SAMPLE,
            Counter.BVH,
            Counter.EXP,
            Counter.ASYNC,
            Counter.TENSOR);

    /**
     * Bit n of a mask is for counter n of {@link #COUNTERS}.
     *
     * @param raised the counters that it adds to
     * @param unordered those on which it may overtake others
     * @param awaited those that {@code limits} has a limit for
     */
    record Rule(int raised, int unordered, int awaited, Wait limits) {
        static final Rule NONE = new Rule(0, 0, 0, Wait.NONE);
    }

    private final Map<TracedKernel, Program> programs = new ConcurrentHashMap<>();

    Rule of(TracedKernel kernel, Site site, Generation generation) {
        Kind kind = site.line().kind();
        if (kind.isVectorAlu() || kind == Kind.SALU) return Rule.NONE;
        Instruction instruction = programs.computeIfAbsent(kernel, _ -> new Program(kernel, generation))
                .step(site)
                .instruction();
        int raised = 0;
        int unordered = 0;
        for (Event event : Events.of(instruction, generation)) {
            int bit = bit(event.counter(generation));
            raised |= bit;
            if (!event.isInOrder()) unordered |= bit;
        }
        Wait limits = kind == Kind.WAIT ? WaitCodec.decode(instruction, generation) : Wait.NONE;
        int awaited = 0;
        for (Counter counter : limits.counters()) awaited |= bit(counter);
        return new Rule(raised, unordered, awaited, limits);
    }

    private static int bit(Counter counter) {
        return COUNTERS.contains(counter) ? 1 << COUNTERS.indexOf(counter) : 0;
    }
}
