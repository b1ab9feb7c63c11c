package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.opt.flow.Dataflow;
import dev.wavesmith.opt.pass.Instructions;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows what is {@link InFlight} along all paths, into local routines and back. A subclass looks at each instruction
 * just before it issues.
 */
abstract class InFlightProblem implements Dataflow.Problem<InFlight> {
    final Kernel kernel;
    final ControlFlow flow;
    final Instruction[] code;
    final Generation generation;
    final long tracked;
    /** By instruction: the tracked events that it raises. */
    final long[] events;

    private final Graph graph;
    private final int[] scratch;
    /** The events that the kernel's routines raise. For the others, a call changes nothing. */
    private long raisedInRoutines;

    /** For a subclass that asks what is in flight only at waits. */
    InFlightProblem(Kernel kernel) {
        this(kernel, EventSet.DONE, true);
    }

    InFlightProblem(Kernel kernel, long tracked, boolean asksOnlyAtWaits) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.code = flow.code();
        this.generation = kernel.target().generation();
        this.tracked = tracked;
        this.events = new long[code.length];
        this.scratch = new int[code.length + 1];
        boolean tracksAlu = (tracked & EventSet.ALU) != 0;
        for (int at = 0; at < code.length; at++) {
            boolean isAlu = code[at].is(Kind.SALU) || Instructions.isVectorAlu(code[at]);
            if (tracksAlu || !isAlu) events[at] = Events.maskOf(code[at], generation) & tracked;
        }
        this.graph = flow.acrossCalls() == flow.graph() ? flow.graph() : linkCalls(asksOnlyAtWaits);
    }

    /** Looks at an instruction that is about to issue, and applies any wait that comes before it. */
    abstract void before(int at, InFlight state);

    /** Whether an event's instruction is worth keeping in its queue. */
    abstract boolean guards(Event event, int at, InFlight state);

    final List<@Nullable InFlight> solve() {
        return Dataflow.forward(flow, graph, this);
    }

    /** Both ways past each call: through the routine, unless nothing there matters, and straight on. */
    private Graph linkCalls(boolean asksOnlyAtWaits) {
        Graph across = flow.acrossCalls();
        Graph.Builder both = Graph.builder(across.size());
        BitSet inRoutine = new BitSet();
        boolean isAsked = !asksOnlyAtWaits;
        ArrayDeque<Integer> pending = new ArrayDeque<>();
        for (int block = 0; block < across.size(); block++) {
            for (int next : across.successors(block)) both.edge(block, next);
            for (int next : flow.graph().successors(block)) both.edge(block, next);
            for (int callee : flow.callees(block)) pending.add(callee);
        }
        while (!pending.isEmpty()) {
            int block = pending.remove();
            if (inRoutine.get(block)) continue;
            inRoutine.set(block);
            for (int at = flow.start(block); at < flow.end(block); at++) {
                raisedInRoutines |= events[at];
                isAsked |= code[at].is(Kind.WAIT) || code[at].isOpaque();
            }
            for (int next : flow.graph().successors(block)) pending.add(next);
        }
        if (!isAsked && raisedInRoutines == 0) return flow.graph();
        for (int root : across.roots()) both.root(root);
        return both.build();
    }

    @Override
    public InFlight boundary(int block) {
        return InFlight.atStart(kernel, block, tracked);
    }

    @Override
    public void transfer(int block, InFlight state) {
        boolean hasAluEvents = (tracked & EventSet.ALU) != 0 && generation.atLeast(Generation.GFX11);
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = code[at];
            if (state.active() != 0 && generation.atLeast(Generation.GFX12)) {
                state.drain(EventSet.of(Events.drainedBy(instruction, generation)));
            }
            before(at, state);
            if (hasAluEvents) {
                state.drain(EventSet.of(state.mode.drainedBy(instruction)));
                state.mode.read(instruction);
            }
            for (long rest = events[at]; rest != 0; rest &= rest - 1) {
                Event event = Event.first(rest);
                boolean guards = guards(event, at, state);
                if (guards || event.isInOrder()) state.issue(event, at, event.weight(instruction), guards);
            }
            if (hasAluEvents || instruction.is(Kind.CONTROL)) state.mode.write(instruction);
        }
        if (flow.endsInCall(block) && flow.callees(block).length == 0) state.mode.afterUnknownCode();
    }

    @Override
    public InFlight along(int from, int to, InFlight state) {
        boolean isReturn =
                flow.exit(from) == ControlFlow.Exit.RETURN && flow.graph().successors(from).length == 0;
        return isReturn ? state.copy(raisedInRoutines) : state;
    }

    @Override
    public boolean join(InFlight into, InFlight other) {
        return into.join(other, scratch);
    }

    @Override
    public InFlight copy(InFlight state) {
        return state.copy(-1L);
    }
}
