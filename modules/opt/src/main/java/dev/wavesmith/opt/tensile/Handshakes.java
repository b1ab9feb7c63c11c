package dev.wavesmith.opt.tensile;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Labels;
import dev.wavesmith.opt.pass.Origin;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The code of a cluster barrier. Wave 0 signals for its workgroup, and all waves wait. */
final class Handshakes {
    static final int WORKGROUP = -1;
    static final int CLUSTER = -3;

    private final Target target;
    private final Origin origin;
    private final Set<String> labels;

    /** Labels are numbered from the kernel's place in the file, so they differ between kernels and not between runs. */
    private long serial;

    Handshakes(Kernel kernel, Origin origin) {
        this.target = kernel.target();
        this.origin = origin;
        this.labels = Labels.of(kernel.statements());
        this.serial = (long) Math.max(0, Scope.place(kernel.statements().getFirst())) << Integer.SIZE;
    }

    List<Statement> signal() {
        String skip = label("label_skipCBPreSignal_");
        return List.of(
                isZero("sgprWaveIdx"),
                branch("s_cbranch_scc0", skip),
                barrier("s_barrier_signal", CLUSTER),
                Label.of(skip));
    }

    List<Statement> await() {
        return List.of(barrier("s_barrier_wait", CLUSTER));
    }

    List<Statement> signalAndAwait() {
        List<Statement> code = new ArrayList<>(signal());
        code.addAll(await());
        return code;
    }

    /** The whole workgroup arrives and signals, unless its loop will not run. */
    List<Statement> firstSignal() {
        String skip = label("label_skipCBPreSignal_LCL_");
        List<Statement> code = new ArrayList<>(List.of(isZero("sgprLoopCounterL"), branch("s_cbranch_scc1", skip)));
        code.add(barrier("s_barrier_signal", WORKGROUP));
        code.add(barrier("s_barrier_wait", WORKGROUP));
        code.addAll(signal());
        code.add(Label.of(skip));
        return code;
    }

    /** Keeps SCC without a register: the code stands twice, once for each value, which is set again after it. */
    List<Statement> keepingScc(Supplier<List<Statement>> body) {
        String wasClear = label("label_cbSccSpill_");
        String end = label("label_cbSccSpill_");
        List<Statement> code = new ArrayList<>(List.of(branch("s_cbranch_scc0", wasClear)));
        code.addAll(body.get());
        code.addAll(List.of(compareZeros("s_cmp_eq_u32"), branch("s_branch", end), Label.of(wasClear)));
        code.addAll(body.get());
        code.addAll(List.of(compareZeros("s_cmp_lg_u32"), Label.of(end)));
        return code;
    }

    private String label(String prefix) {
        return Labels.unique(prefix + HexFormat.of().toHexDigits(serial++), labels);
    }

    private Instruction isZero(String symbol) {
        return Instruction.of(target, "s_cmp_eq_u32", register(symbol), Constant.of(0));
    }

    /** The file's first value of the symbol counts, since Tensile frees its registers further down. IR has no symbols. */
    private Operand register(String symbol) {
        String spelling = "s[" + symbol + "]";
        if (origin.isIr()) return Register.of(Registers.SGPR0, 1).movedTo(Registers.SGPR0, spelling);
        StringBuilder settings = new StringBuilder();
        for (Statement statement : origin.statements()) {
            if (!(statement instanceof Directive directive) || !directive.name().equals(".set")) continue;
            settings.append(directive).append('\n');
            if (!directive.toString().matches("\\.set\\s+" + symbol + "\\b.*")) continue;
            List<Statement> probe = Assembly.parse(symbol, settings + "s_cmp_eq_u32 " + spelling + ", 0\n", target)
                    .statements();
            if (probe.getLast() instanceof Instruction compare && !compare.isOpaque())
                return compare.operands().getFirst();
        }
        throw new InputException(
                "InsertClusterBarrierPass needs `.set " + symbol + ", N`, as in TensileLite's kernels");
    }

    private Instruction compareZeros(String mnemonic) {
        return Instruction.of(target, mnemonic, Constant.of(0), Constant.of(0));
    }

    private Instruction branch(String mnemonic, String label) {
        return Instruction.of(target, mnemonic, Operand.Symbol.of(label));
    }

    private Instruction barrier(String mnemonic, int id) {
        return Instruction.of(target, mnemonic, Constant.of(id));
    }
}
