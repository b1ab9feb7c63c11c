package dev.wavesmith.opt.tensile;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.flow.Liveness;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Workgroups that share multicast tensor loads must all be ready for one before any starts it. So each workgroup
 * barrier that leads up to a tensor load gets a cluster barrier after it. The first load has no such barrier, and is
 * signalled at {@code label_GSU_1}; the tail loop's is signalled at its barrier and awaited at the load.
 */
public final class ClusterBarriers {
    private static final String FIRST_SIGNAL = "label_GSU_1";
    private static final Pattern TAIL = Pattern.compile("/\\* Tail Loop\\s*\\*/");
    private static final int NONE = -1;

    private final List<Statement> statements;
    private final Handshakes handshakes;
    private final Rewrite rewrite;

    /** By statement. */
    private final BitSet isSccLiveAfter = new BitSet();

    private ClusterBarriers(Kernel kernel, Context context) {
        this.statements = kernel.statements();
        this.handshakes = new Handshakes(kernel, context.origin());
        this.rewrite = new Rewrite(kernel);
        ControlFlow flow = kernel.flow();
        BitSet live = Liveness.of(kernel, Liveness.Readers.NOBODY).after(Registers.SCC);
        for (int at = 0; at < flow.code().length; at++) {
            Instruction instruction = flow.code()[at];
            boolean isLiveBefore =
                    instruction.reads(Registers.SCC) || (live.get(at) && !instruction.writes(Registers.SCC));
            isSccLiveAfter.set(at == 0 ? 0 : flow.statementIndex(at - 1) + 1, flow.statementIndex(at), isLiveBefore);
            isSccLiveAfter.set(flow.statementIndex(at), live.get(at));
        }
    }

    /** A kernel that has cluster barriers already stays as it is. */
    public static Kernel insert(Kernel kernel, Context context) {
        Instruction[] code = kernel.flow().code();
        boolean hasOwn = Arrays.stream(code)
                .anyMatch(each -> each.is(Kind.BARRIER)
                        && each.constant(0, 0) == Handshakes.CLUSTER
                        && context.scope().allows(each));
        if (hasOwn || Arrays.stream(code).noneMatch(ClusterBarriers::isTensorLoad)) return kernel;
        return new ClusterBarriers(kernel, context).insert(context.scope());
    }

    private Kernel insert(Scope scope) {
        int firstSignal = NONE;
        int barrier = NONE;
        boolean isStraight = false;
        boolean isFirstLoad = true;
        boolean opensTail = false;
        for (int index = 0; index < statements.size(); index++) {
            Statement statement = statements.get(index);
            if (!scope.allows(statement)) continue;
            Span span = statement.span();
            if (span != null && TAIL.matcher(span.leadingText()).find()) {
                opensTail = true;
                barrier = NONE;
            }
            if (statement instanceof Label label && label.name().equals(FIRST_SIGNAL)) firstSignal = index;
            if (statement instanceof Label
                    || (statement instanceof Instruction other && Instructions.transfersControl(other)))
                isStraight = false;
            if (!(statement instanceof Instruction instruction)) continue;
            if (instruction.is("s_barrier_wait") && instruction.constant(0, 0) == Handshakes.WORKGROUP) {
                barrier = index;
                isStraight = true;
            }
            if (!isTensorLoad(instruction)) continue;
            // A wait goes in only with its signal, or it would never end.
            if (isFirstLoad && firstSignal != NONE) split(firstSignal, handshakes::firstSignal, index);
            else if (barrier != NONE && isStraight) after(barrier, handshakes::signalAndAwait);
            else if (barrier != NONE && opensTail) split(barrier, handshakes::signal, index);
            barrier = NONE;
            isFirstLoad = false;
            opensTail = false;
        }
        return rewrite.apply();
    }

    private static boolean isTensorLoad(Instruction instruction) {
        return instruction.is(Kind.TENSOR) && Instructions.writesLds(instruction);
    }

    private void split(int signalAfter, Supplier<List<Statement>> signal, int load) {
        after(signalAfter, signal);
        rewrite.beforeStatement(load, handshakes.await());
    }

    /** The code's compares overwrite SCC, so a value that is still needed is made again. */
    private void after(int index, Supplier<List<Statement>> code) {
        Instruction compare = isSccLiveAfter.get(index) ? repeatableCompare(index) : null;
        rewrite.beforeStatement(
                index + 1, isSccLiveAfter.get(index) && compare == null ? handshakes.keepingScc(code) : code.get());
        if (compare != null) rewrite.beforeStatement(index + 1, List.of(compare));
    }

    private @Nullable Instruction repeatableCompare(int from) {
        List<Instruction> since = new ArrayList<>();
        for (int index = from; index >= 0 && !(statements.get(index) instanceof Label); index--) {
            if (!(statements.get(index) instanceof Instruction instruction)) continue;
            if (instruction.isOpaque() || instruction.is(Kind.CALL)) return null;
            if (instruction.writes(Registers.SCC)) {
                boolean isCompare = Instructions.isPure(instruction) && instruction.writes().length == 1;
                return isCompare
                                && since.stream()
                                        .noneMatch(later -> Access.overlap(later.writes(), instruction.reads()))
                        ? instruction
                        : null;
            }
            since.add(instruction);
        }
        return null;
    }
}
