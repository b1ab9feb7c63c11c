package dev.wavesmith.opt.flow;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Scope;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is {@link Live} at the end of each block. */
public final class Liveness {
    /** Who may read registers after the code that is analysed. */
    public enum Readers {
        /** No register outlives the text. */
        NOBODY,
        /** A function's caller; nobody once the wave has ended. */
        CALLER,
        /** The text is a piece of a program, so anything after it, or out of scope, may read any register. */
        ANYBODY
    }

    private final ControlFlow flow;
    private final boolean isEntry;
    private final Readers readers;
    private final Scope scope;
    private final boolean skipsDead;
    private final List<@Nullable Live> atEnds;

    private Liveness(Kernel kernel, Readers readers, Scope scope, boolean skipsDead) {
        this.flow = kernel.flow();
        this.isEntry = kernel.isEntry();
        this.readers = readers;
        this.scope = scope;
        this.skipsDead = skipsDead;
        this.atEnds = Dataflow.backward(flow, new Problem());
    }

    public static Liveness of(Kernel kernel, Readers readers) {
        return new Liveness(kernel, readers, Scope.ALL, false);
    }

    /** As it will be once the dead instructions in scope are gone: what only they read is dead too. */
    public static Liveness withoutDeadCode(Kernel kernel, Readers readers, Scope scope) {
        return new Liveness(kernel, readers, scope, true);
    }

    /** A copy, for the caller to walk back with. */
    public Live atEnd(int block) {
        return Objects.requireNonNull(atEnds.get(block)).copy();
    }

    public Live atStart(int block) {
        Live live = atEnd(block);
        for (int at = flow.end(block) - 1; at >= flow.start(block); at--) stepBack(flow.code()[at], live);
        return live;
    }

    /** Steps from after an instruction to before it, and tells whether it was skipped as dead. */
    public boolean stepBack(Instruction instruction, Live live) {
        boolean isInScope = scope.allows(instruction);
        if (skipsDead && isInScope && live.isDead(instruction)) return true;
        if (isInScope || readers != Readers.ANYBODY) live.stepBack(instruction);
        else live.addAll();
        return false;
    }

    /** The instructions after which a register is live. */
    public BitSet after(int register) {
        BitSet places = new BitSet();
        for (int block = 0; block < flow.blockCount(); block++) {
            Live live = atEnd(block);
            for (int at = flow.end(block) - 1; at >= flow.start(block); at--) {
                places.set(at, live.contains(register));
                stepBack(flow.code()[at], live);
            }
        }
        return places;
    }

    private final class Problem implements Dataflow.Problem<Live> {
        @Override
        public Live boundary(int block) {
            boolean goesOn = flow.acrossCalls().successors(block).length > 0;
            boolean isRead = switch (flow.exit(block)) {
                case NONE ->
                    (readers == Readers.ANYBODY && !goesOn)
                            || (flow.endsInCall(block) && flow.callees(block).length == 0);
                case END -> readers == Readers.ANYBODY;
                case RETURN ->
                    readers != Readers.NOBODY
                            && !(isEntry && goesOn && flow.graph().successors(block).length == 0);
                case UNKNOWN -> true;
            };
            return isRead ? Live.everything() : Live.nothing();
        }

        @Override
        public void transfer(int block, Live live) {
            for (int at = flow.end(block) - 1; at >= flow.start(block); at--) {
                // The checker does not look into such a block, so none of its writes may count.
                if (Instructions.mayUseAnyRegister(flow.code()[at])) {
                    live.addAll();
                    return;
                }
                stepBack(flow.code()[at], live);
            }
        }

        @Override
        public boolean join(Live into, Live other) {
            return into.join(other);
        }

        @Override
        public Live copy(Live live) {
            return live.copy();
        }
    }
}
