package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.waits.Guards;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Parameter;
import java.util.Arrays;

/** The edges for reads after writes, writes after reads and writes after writes, dword by dword. */
final class RegisterEdges {
    private final Instruction[] code;
    private final Outlook outlook;
    private final Edges edges;
    private final Hazards hazards;
    private final int turn;

    /** In expert mode, software waits for the vector ALU before memory instructions touch its registers. */
    private final boolean mayBeExpert;

    private final int[] writers = new int[Registers.COUNT];

    /** Each register's readers since its last write, as a list through {@link #links}: pairs of a node and the next. */
    private final int[] readers = new int[Registers.COUNT];

    private int[] links = new int[1024];
    private int linkCount;
    private long[] rulesAsFirst = {};
    private int start;

    RegisterEdges(Kernel kernel, Outlook outlook, Edges edges) {
        this.code = kernel.flow().code();
        this.outlook = outlook;
        this.edges = edges;
        this.hazards = Hazards.of(kernel.target(), kernel.waveSize());
        this.turn = outlook.timings().get(Parameter.ISSUE_CYCLES);
        this.mayBeExpert = Guards.setsSchedulingMode(kernel);
    }

    void reset(Region region) {
        start = region.start();
        linkCount = 0;
        Arrays.fill(writers, Edges.NONE);
        Arrays.fill(readers, Edges.NONE);
        if (rulesAsFirst.length < region.end() - start) rulesAsFirst = new long[region.end() - start];
    }

    void add(int node) {
        Instruction instruction = code[start + node];
        int firstEdge = edges.count();
        for (int read : instruction.reads()) read(node, read);
        for (int write : instruction.writes()) write(node, write);
        long groups = hazards.groups(instruction);
        rulesAsFirst[node] = hazards.asFirst(groups);
        long asSecond = hazards.asSecond(groups);
        for (int edge = firstEdge; edge < edges.count(); edge++) addGuardTime(edge, asSecond);
    }

    private void read(int node, int access) {
        int previous = Edges.NONE;
        for (int register = Access.first(access); register < Access.end(access); register++) {
            int writer = writers[register];
            if (writer != previous && writer != Edges.NONE) {
                edges.add(writer, node, outlook.cost(start + writer).distanceTo(outlook.cost(start + node)));
            }
            previous = writer;
            if (linkCount == links.length) links = Arrays.copyOf(links, 2 * linkCount);
            links[linkCount] = node;
            links[linkCount + 1] = readers[register];
            readers[register] = linkCount;
            linkCount += 2;
        }
    }

    private void write(int node, int access) {
        for (int register = Access.first(access); register < Access.end(access); register++) {
            int writer = writers[register];
            if (writer != Edges.NONE) edges.add(writer, node, overwriteTime(writer, node));
            for (int link = readers[register]; link != Edges.NONE; link = links[link + 1])
                edges.add(links[link], node, 0);
            writers[register] = node;
            readers[register] = Edges.NONE;
        }
    }

    /** A result must land before another unit may write over it. */
    private int overwriteTime(int writer, int node) {
        Cost earlier = outlook.cost(start + writer);
        return outlook.isAccess(start + writer)
                        && earlier.unit() != outlook.cost(start + node).unit()
                ? earlier.latency()
                : 0;
    }

    /** Lengthens an edge to the nops or the ALU wait that its two ends would need. */
    private void addGuardTime(int edge, long asSecond) {
        int first = start + edges.from(edge);
        int second = start + edges.to(edge);
        if (mayBeExpert && outlook.isAccess(second) && Instructions.isVectorAlu(code[first])) {
            boolean isAwaited = edges.latency(edge) > 0 || code[first].is(Kind.MATRIX);
            if (isAwaited) edges.lengthen(edge, outlook.cost(first).latency());
        }
        long rules = rulesAsFirst[edges.from(edge)] & asSecond;
        if (rules != 0) rules &= hazards.byRegisters(code[first], code[second]);
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            Hazard rule = hazards.all().get(Long.numberOfTrailingZeros(rest));
            if (rule.clock() != Clock.WAIT_STATES && rule.clock() != Clock.VALUS) continue;
            int distance = rule.distance(code[first], code[second]);
            if (distance > 0) edges.lengthen(edge, (distance + 1) * turn);
        }
    }
}
