package dev.wavesmith.opt.structure;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Dominators;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.flow.Live;
import dev.wavesmith.opt.flow.Liveness;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Links each read of a register, dword by dword, to the write that reaches it. Where several do, a {@code PHI} at the
 * start of a block stands for them: one at each iterated dominance frontier of the register's writes, if it is live
 * there. IR shows the PHIs, and the remarks show the links.
 */
public final class UseDefChains {
    private static final String NAME = "BuildUseDefChainPass";

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Dominators dominators;
    private final boolean includesTokens;

    /** Token n counts as register {@code Registers.COUNT + tokens.indexOf(n)}. */
    private final List<Integer> tokens = new ArrayList<>();

    private final BitSet[] phis;

    private UseDefChains(Kernel kernel, boolean includesTokens) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.dominators = Dominators.of(flow.graph());
        this.includesTokens = includesTokens;
        this.phis = new BitSet[flow.blockCount()];
        Arrays.setAll(phis, _ -> new BitSet());
    }

    public static Kernel build(Kernel kernel, Context context, boolean includesTokens, boolean keepsOldPhis) {
        if (!context.isIr() && !context.wantsRemarks(NAME)) return kernel;
        UseDefChains chains = new UseDefChains(kernel, includesTokens);
        chains.placePhis();
        if (context.wantsRemarks(NAME)) chains.explain(context);
        return context.isIr() ? chains.write(keepsOldPhis) : kernel;
    }

    private void placePhis() {
        BitSet[] written = new BitSet[phis.length];
        Arrays.setAll(written, _ -> new BitSet());
        for (int at = 0; at < flow.code().length; at++) written[flow.blockOf(at)].or(registers(flow.code()[at], true));
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int join : flow.graph().reversePostOrder()) {
                int before = phis[join].cardinality();
                for (int path : flow.graph().predecessors(join)) {
                    if (!flow.graph().isReachable(path)) continue;
                    for (int block = path;
                            block != Graph.NONE && block != dominators.immediate(join);
                            block = dominators.immediate(block)) {
                        phis[join].or(written[block]);
                        phis[join].or(phis[block]);
                    }
                }
                changed |= phis[join].cardinality() != before;
            }
        }
        dropUnused();
    }

    private void dropUnused() {
        Liveness liveness = Liveness.of(kernel, Liveness.Readers.NOBODY);
        for (int block = 0; block < phis.length; block++) {
            if (phis[block].isEmpty()) continue;
            Live live = liveness.atStart(block);
            for (int register = 0; register < Registers.COUNT; register++) {
                if (!live.contains(register)) phis[block].clear(register);
            }
        }
    }

    private BitSet registers(Instruction instruction, boolean written) {
        BitSet registers = new BitSet();
        for (int access : written ? instruction.writes() : instruction.reads())
            registers.set(Access.first(access), Access.end(access));
        if (!includesTokens || !(instruction.is(Kind.BARRIER) || Instructions.writesLds(instruction) == written))
            return registers;
        for (int token : instruction.tokens()) {
            if (!tokens.contains(token)) tokens.add(token);
            registers.set(Registers.COUNT + tokens.indexOf(token));
        }
        return registers;
    }

    private void explain(Context context) {
        Map<Integer, Map<Integer, String>> atEnds = new HashMap<>();
        for (int block : flow.graph().reversePostOrder()) {
            Map<Integer, String> sources = new HashMap<>(atEnds.getOrDefault(dominators.immediate(block), Map.of()));
            String phi = "the PHI in " + Instructions.blockName(flow, block);
            phis[block].stream().forEach(register -> sources.put(register, phi));
            for (int at = flow.start(block); at < flow.end(block); at++) {
                Instruction instruction = flow.code()[at];
                Map<String, StringJoiner> bySource = new LinkedHashMap<>();
                registers(instruction, false).stream()
                        .filter(sources::containsKey)
                        .forEach(register -> bySource.computeIfAbsent(sources.get(register), _ -> new StringJoiner(" "))
                                .add(name(register)));
                bySource.forEach((source, names) ->
                        context.remark(NAME, instruction.location() + ": " + names + " from " + source));
                registers(instruction, true).stream()
                        .forEach(register -> sources.put(register, "line " + instruction.line()));
            }
            atEnds.put(block, sources);
        }
    }

    private Kernel write(boolean keepsOldPhis) {
        Rewrite rewrite = new Rewrite(kernel);
        List<Statement> statements = kernel.statements();
        for (int block = 0; block < phis.length; block++) {
            int end = block + 1 < phis.length ? flow.firstStatement(block + 1) : statements.size();
            Set<String> names = new LinkedHashSet<>(
                    phis[block].stream().mapToObj(this::name).toList());
            for (int index = flow.firstStatement(block); index < end; index++) {
                if (!(statements.get(index) instanceof Directive old) || old.kind() != Directive.Kind.PHI) continue;
                if (keepsOldPhis) names.remove(old.arguments().getFirst());
                else rewrite.replaceStatement(index, List.of());
            }
            int operands = 1 + flow.graph().predecessors(block).length;
            for (String name : names) {
                Directive phi = new Directive(Directive.Kind.PHI, "PHI", Collections.nCopies(operands, name));
                rewrite.beforeStatement(flow.firstStatement(block) + 1, List.of(phi));
            }
        }
        return rewrite.apply();
    }

    private String name(int register) {
        if (register >= Registers.COUNT) return "LDS" + tokens.get(register - Registers.COUNT);
        return register == Registers.SCC ? "SCC0" : Registers.name(register);
    }
}
