package dev.wavesmith.opt;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ResolvedPrinter;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.check.Checker;
import dev.wavesmith.check.Finding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Places;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.opt.waits.HazardInserter;
import dev.wavesmith.opt.waits.MemoryOrder;
import dev.wavesmith.opt.waits.Tolerance;
import dev.wavesmith.opt.waits.WaitInserter;
import dev.wavesmith.opt.waits.WaitPolicy;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Timings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spoils a kernel in one of four ways at seeded places, and judges afterwards how many of them were repaired. */
final class Plants {
    enum Flaw {
        STRONG_WAIT,
        NEEDLESS_NOP,
        DEAD_WRITE,
        LATE_LOAD
    }

    /** Of the loads, only every so many are moved, so that they mostly have the places to go back to. */
    private static final int SPACING = 4;

    private static final int SHORTEST_MOVE = 6;
    private static final int NOP_STATES = 8;
    private static final long MARK = 0x7a7a0000L;

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Instruction[] code;
    private final Random random = new Random(5);
    private final Rewrite rewrite;

    /** For each plant, whether it is gone from an optimized kernel. */
    private final List<Predicate<Kernel>> verdicts = new ArrayList<>();

    private final Map<Kernel, Integer> leftOver = new HashMap<>();
    private final Kernel spoiled;

    /** The same from its text, as a user would bring it. */
    private final Kernel reread;

    /** @param baseline the kernel optimized without plants */
    Plants(Assembly file, Kernel kernel, Flaw flaw, Kernel baseline) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.code = flow.code();
        this.rewrite = new Rewrite(kernel);
        BitSet glued = Instructions.addressSequences(code);
        for (int block : flow.graph().reversePostOrder()) {
            for (int at = flow.start(block); at < flow.end(block); at++) {
                if (code[at].isOpaque() || glued.get(at)) continue;
                switch (flaw) {
                    case STRONG_WAIT -> strengthen(at);
                    case NEEDLESS_NOP -> pad(at, baseline);
                    case DEAD_WRITE -> overwrite(at);
                    case LATE_LOAD -> delay(at, flow.end(block));
                }
            }
        }
        Kernel planted = rewrite.apply();
        if (flaw == Flaw.LATE_LOAD)
            planted = WaitInserter.insert(
                    planted, Scope.ALL, EnumSet.of(WaitPolicy.MEMORY_COUNTERS, WaitPolicy.ALU_COUNTERS));
        this.spoiled = HazardInserter.insert(planted, Tolerance.ofAllFaultsIn(kernel));
        TextBuffer text = new TextBuffer();
        new ResolvedPrinter(text, false)
                .print(spoiled.statements().stream()
                        .filter(each -> !(each instanceof Directive directive)
                                || directive.name().equals(".set"))
                        .toList());
        String settings = file.statementsWith(List.of()).stream()
                .map(Statement::toString)
                .filter(line -> line.startsWith(".set"))
                .collect(Collectors.joining("\n"));
        List<Statement> all =
                Runs.parse(settings + "\n" + text, kernel.target()).statements();
        this.reread = kernel.with(all);
        if (flaw == Flaw.STRONG_WAIT) judgeWaits(baseline);
    }

    Kernel spoiled() {
        return reread;
    }

    int planted() {
        return verdicts.size();
    }

    long repairedIn(Kernel optimized) {
        return verdicts.stream().filter(verdict -> verdict.test(optimized)).count();
    }

    /** A count becomes 0, or a wait for everything follows a load. */
    private void strengthen(int at) {
        Generation generation = kernel.target().generation();
        Wait wait = code[at].is(Kind.WAIT) ? WaitCodec.decode(code[at], generation) : Wait.NONE;
        Wait strong = wait;
        for (Counter counter : wait.counters()) strong = strong.with(counter, 0);
        if (!strong.equals(wait) && random.nextBoolean())
            rewrite.replace(at, WaitCodec.encode(strong, kernel.target()).getFirst());
        if (Instructions.isLoad(code[at]) && random.nextInt(SPACING) == 0) {
            rewrite.after(
                    at,
                    WaitCodec.encode(
                            Wait.of(Events.of(code[at], generation).getFirst().counter(generation), 0),
                            kernel.target()));
        }
    }

    /** Only a wait that the checker can show to be too strong counts. Each such wait beyond the baseline's is a miss. */
    private void judgeWaits(Kernel baseline) {
        int allowed = tooStrong(baseline).size();
        for (Instruction wait : tooStrong(spoiled)) {
            int rank = verdicts.size();
            if (wait.span() == null)
                verdicts.add(result ->
                        leftOver.computeIfAbsent(result, _ -> tooStrong(result).size()) - allowed <= rank);
        }
    }

    private static List<Instruction> tooStrong(Kernel kernel) {
        return Checker.check(kernel).stream()
                .filter(finding -> finding.rule().equals("needless-wait"))
                .map(Finding::instruction)
                .toList();
    }

    private void pad(int at, Kernel baseline) {
        if (random.nextInt(40) != 0) return;
        rewrite.before(at, List.of(Instruction.of(kernel.target(), "s_nop", Constant.of(NOP_STATES - 1))));
        int rank = verdicts.size();
        int allowed = nopStates(baseline);
        verdicts.add(result -> nopStates(result) - allowed <= rank * NOP_STATES);
    }

    private static int nopStates(Kernel kernel) {
        return Stream.of(kernel.flow().code())
                .filter(each -> each.is(Kind.NOP))
                .mapToInt(nop -> (int) nop.constant(0, 0) + 1)
                .sum();
    }

    /** A marked constant goes to a register just before that is written whole. */
    private void overwrite(int at) {
        Instruction victim = code[at];
        if (victim.operands().isEmpty()
                || !(victim.operands().getFirst() instanceof Register result)
                || victim.writes().length == 0) return;
        boolean isVector = Registers.isVgpr(result.first());
        boolean isWhole = !Access.merges(victim.writes()[0])
                && !Access.overlap(victim.reads(), victim.writes()[0])
                && Access.operand(victim.writes()[0]) == 0;
        if (!isWhole || !(isVector || Registers.isSgpr(result.first())) || random.nextInt(20) != 0) return;
        long mark = MARK + verdicts.size();
        rewrite.before(
                at,
                List.of(Instruction.of(
                        kernel.target(),
                        isVector ? "v_mov_b32" : "s_mov_b32",
                        Register.of(result.first(), 1),
                        Constant.hex(mark))));
        verdicts.add(optimized -> Stream.of(optimized.flow().code()).noneMatch(each -> each.constant(1, 0) == mark));
    }

    /** A load goes down to its first use. It is repaired if it gets back half the distance that did it any good. */
    private void delay(int at, int end) {
        Instruction load = code[at];
        if (!Instructions.isLoad(load) || MemoryOrder.synchronizes(load) || load.banks() != 0) return;
        int use = at + 1;
        while (use < end && !Access.overlap(code[use].reads(), load.writes()) && mayPass(load, code[use])) use++;
        if (use == end || use - at < SHORTEST_MOVE || !Access.overlap(code[use].reads(), load.writes())) return;
        if (random.nextInt(SPACING) != 0) return;
        rewrite.remove(at);
        rewrite.before(use, List.of(load));
        int wanted = Math.min(
                        distanceToUse(kernel, at),
                        Timings.of(kernel.target()).cost(load).latency())
                / 2;
        verdicts.add(result -> distanceToUse(result, indexOf(result, load)) >= wanted);
    }

    private boolean mayPass(Instruction load, Instruction other) {
        if (MemoryOrder.synchronizes(other) || Instructions.isBankSwitch(other) || other.symbol() != null) return false;
        if (load.is(Kind.LDS) ? Instructions.writesLds(other) : Instructions.writesGlobal(other)) return false;
        return !Access.overlap(other.writes(), load.reads()) && !Access.overlap(other.writes(), load.writes());
    }

    /** In cycles of useful work. */
    private static int distanceToUse(Kernel kernel, int load) {
        Instruction[] code = kernel.flow().code();
        int cycles = 0;
        for (int at = load + 1; at < code.length && !Access.overlap(code[at].reads(), code[load].writes()); at++) {
            Cost cost = Timings.of(kernel.target()).cost(code[at]);
            if (!Instructions.isGuard(code[at])) cycles += Math.max(cost.issue(), cost.window());
        }
        return cycles;
    }

    private int indexOf(Kernel result, Instruction planted) {
        return new Places(result)
                .indexOf(reread.flow()
                        .code()[Arrays.asList(spoiled.flow().code()).indexOf(planted)]);
    }
}
