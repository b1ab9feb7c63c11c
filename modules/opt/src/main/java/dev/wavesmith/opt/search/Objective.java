package dev.wavesmith.opt.search;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.opt.schedule.Dependences;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Itinerary;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.model.Program;
import dev.wavesmith.timing.model.Simd;
import dev.wavesmith.timing.model.Tally;
import dev.wavesmith.timing.model.Timeline;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Routes;
import java.util.List;

/** Rates orders of one part of a kernel that has no guards yet, by a short run of the model. */
final class Objective {
    /** Setting a wave up takes as long as running so many instructions. */
    private static final int START_OF_A_WAVE = 50;

    private final ControlFlow flow;
    private final Program program;
    private final Launch launch;
    private final Itinerary itinerary;
    /** The steps of the first iteration, if they are not to count. */
    private final int warmUp;

    private final long work;

    /** Memory is taken to be slower by a factor, so that no load is left to arrive just in time. */
    Objective(Version bare, int part, List<Order> orders, Timings timings, int waves, int iterations, double slowness) {
        Profile profile = bare.profile().withLatenciesScaled(slowness);
        Timings slow = timings.scaled(parameter -> isLatency(parameter) ? slowness : 1);
        program = Program.unguarded(bare.kernel(), slow, profile::latency);
        if (timings.target().generation() == Generation.GFX9) {
            for (Order order : orders) addHazards(order.graph(), timings.get(Parameter.ISSUE_CYCLES));
        }
        launch = profile.launch().oneRound().withWaves(waves);
        flow = bare.flow();
        Loop loop = bare.loop(part);
        Routes ways = new Routes(flow, profile);
        int[] route = loop == null ? ways.through() : ways.round(loop);
        int passes = loop == null ? 1 : iterations;
        itinerary = Itinerary.pooled(route, passes);
        warmUp = loop != null && waves == 1 ? route.length : 0;
        long instructions = 0;
        for (int block : route) instructions += flow.end(block) - flow.start(block);
        work = (instructions * passes + START_OF_A_WAVE) * waves;
    }

    private static boolean isLatency(Parameter parameter) {
        return parameter == Parameter.VMEM_LATENCY
                || parameter == Parameter.LDS_LATENCY
                || parameter == Parameter.SMEM_LATENCY;
    }

    /** On gfx9 nothing but nops keeps an instruction from an ALU result that is not there yet. */
    private void addHazards(Dependences graph, int turn) {
        int start = graph.region().start();
        for (int node = 0; node < graph.size(); node++) {
            for (int edge = graph.firstEdge(node); edge < graph.firstEdge(node + 1); edge++) {
                int target = graph.target(edge);
                boolean accumulates = graph.instruction(node).is(Kind.MATRIX)
                        && graph.instruction(target).is(Kind.MATRIX);
                if (graph.isAccess(node) || accumulates || graph.latency(edge) <= turn) continue;
                program.keepApart(start + node, start + target, graph.latency(edge) / turn);
            }
        }
    }

    /** The instructions that one rating runs. */
    long work() {
        return work;
    }

    void follow(Order order) {
        program.reorder(order.graph().region().start(), order.nodes());
    }

    Tally tally() {
        Tally tally = Tally.along(flow, itinerary);
        Simd.run(program, launch, itinerary, tally);
        return tally;
    }

    /** After one region's order has changed. */
    long cycles(Order order) {
        follow(order);
        return cycles();
    }

    long cycles() {
        List<Timeline> waves = Simd.run(program, launch, itinerary, null);
        return Simd.end(waves) - (warmUp == 0 ? 0 : waves.getFirst().before(warmUp));
    }
}
