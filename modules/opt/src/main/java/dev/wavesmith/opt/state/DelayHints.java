package dev.wavesmith.opt.state;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.flow.Dataflow;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * From gfx11 on, an instruction that needs a result still in the ALU's pipeline stalls the whole ALU, unless an {@code
 * s_delay_alu} before it lets another wave issue instead. The hint names the producer by its distance, and is never
 * needed for correctness. Where paths meet the nearest producer counts, and one hint serves two consumers that are close.
 */
public final class DelayHints implements Dataflow.Problem<RecentResults> {
    /** How a hint names the distance from its first consumer to its second. */
    private static final List<String> SKIPS = List.of("SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4");

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Instruction[] code;
    private final List<List<String>> dependencies;

    private DelayHints(Kernel kernel) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.code = flow.code();
        this.dependencies = new ArrayList<>(Collections.nCopies(code.length, List.of()));
    }

    public static boolean isHint(Instruction instruction) {
        return instruction.is(Kind.HINT) && instruction.is("s_delay_alu");
    }

    public static Kernel remove(Kernel kernel, Context context) {
        return Rewrite.removeIf(kernel, context.scope(), DelayHints::isHint);
    }

    /** Hints that are there already are worked out anew. */
    public static Kernel insert(Kernel kernel, Context context) {
        if (!kernel.target().generation().atLeast(Generation.GFX11)) return kernel;
        DelayHints hints = new DelayHints(remove(kernel, context));
        Dataflow.forward(hints.flow, hints);
        return hints.write(context.scope());
    }

    @Override
    public RecentResults boundary(int block) {
        return new RecentResults();
    }

    @Override
    public void transfer(int block, RecentResults state) {
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = code[at];
            if (drainsAlu(instruction)) {
                state.clear();
                continue;
            }
            RecentResults.Pipe pipe = pipe(instruction);
            if (pipe != null) {
                dependencies.set(at, state.await(instruction));
                int latency = instruction.annotations().ir().latencyCycles();
                state.produce(
                        instruction,
                        pipe,
                        latency == Annotations.UNSET ? instruction.opcode().latency() : latency);
            }
            state.advance(
                    pipe, Clock.WAIT_STATES.ticks(instruction, kernel.target().generation()));
        }
    }

    @Override
    public boolean join(RecentResults into, RecentResults other) {
        return into.join(other);
    }

    @Override
    public RecentResults copy(RecentResults state) {
        return state.copy();
    }

    private boolean drainsAlu(Instruction instruction) {
        if (Instructions.isAluWait(instruction))
            return WaitCodec.decode(instruction, kernel.target().generation()).limit(Counter.VA_VDST) == 0;
        return instruction.isOpaque()
                || instruction.is(Kind.EXPORT)
                || (Instructions.isMemory(instruction) && !instruction.is(Kind.SMEM));
    }

    private RecentResults.@Nullable Pipe pipe(Instruction instruction) {
        boolean isSlow = kernel.target().generation() == Generation.GFX1250 && instruction.has(Trait.XDL);
        return switch (instruction.opcode().kind()) {
            case SALU -> RecentResults.Pipe.SALU;
            case VALU -> RecentResults.Pipe.VALU;
            case MATRIX -> isSlow ? RecentResults.Pipe.TRANS : RecentResults.Pipe.VALU;
            case TRANSCENDENTAL ->
                instruction.opcode().mnemonic().endsWith("_f64") ? RecentResults.Pipe.VALU : RecentResults.Pipe.TRANS;
            default -> null;
        };
    }

    private Kernel write(Scope scope) {
        Rewrite rewrite = new Rewrite(kernel);
        BitSet glued = Instructions.addressSequences(code);
        IntPredicate wantsHint = at -> !dependencies.get(at).isEmpty() && scope.allows(code[at]) && !glued.get(at);
        for (int block = 0; block < flow.blockCount(); block++) {
            for (int at = flow.start(block); at < flow.end(block); at++) {
                if (!wantsHint.test(at)) continue;
                List<String> names = dependencies.get(at);
                List<Modifier> fields = new ArrayList<>(List.of(Modifier.field("instid0", names.getFirst())));
                int second = names.size() > 1 ? at : nextConsumer(at, flow.end(block), wantsHint);
                if (second > at) fields.add(Modifier.field("instskip", SKIPS.get(second - at)));
                if (second >= at)
                    fields.add(
                            Modifier.field("instid1", dependencies.get(second).getLast()));
                rewrite.before(
                        at,
                        List.of(Instruction.of(kernel.target(), "s_delay_alu").withModifiers(fields)));
                at = Math.max(at, second);
            }
        }
        return rewrite.apply();
    }

    /** The next instruction that wants a hint, if it can share this one's; or else -1. A skip may not count a bank switch. */
    private int nextConsumer(int first, int end, IntPredicate wantsHint) {
        for (int at = first + 1;
                at < Math.min(end, first + SKIPS.size()) && !Instructions.isBankSwitch(code[at]);
                at++) {
            if (wantsHint.test(at)) return dependencies.get(at).size() == 1 ? at : -1;
        }
        return -1;
    }
}
