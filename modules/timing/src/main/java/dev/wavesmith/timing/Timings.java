package dev.wavesmith.timing;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Instruction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The cost of each instruction on a target. The figures for gfx1250 are those that AMD's StinkyTofu publishes; ALU
 * latencies are LLVM's; memory latencies on the other targets are round estimates of a cache hit. Thread-safe.
 */
public final class Timings {
    /**
     * One generation, in cycles.
     *
     * @param issue of most instructions; also the unit of LLVM's latencies
     * @param wmma the window of a matrix instruction on 16-bit inputs, where LLVM's latency does not give it
     */
    private record Row(int issue, int smem, int lds, int wideLds, int vmemIssue, int vmem, int wmma) {}

    private static final Row CDNA = new Row(4, 100, 64, 96, 8, 500, 0);
    private static final Row RDNA3 = new Row(1, 60, 64, 80, 4, 320, 32);
    private static final Row RDNA4 = new Row(1, 60, 64, 80, 4, 320, 16);
    private static final Row MI400 = new Row(1, 20, 52, 56, 12, 108, 8);

    /** A matrix instruction of gfx1250 whose name holds {@code part}. The first row that matches counts. */
    private record Window(String part, int cycles, long coIssueMask) {}

    private static final List<Window> MI400_WINDOWS = List.of(
            new Window("swmmac_i32", 16, 0xf000),
            new Window("swmmac", 8, 0x00c0),
            new Window("scale", 8, 0x00c0),
            new Window("_iu8", 16, 0xff00),
            new Window("x128_", 8, 0x00e0),
            new Window("x64_", 4, 0x0008),
            new Window("", 8, 0x00f0));

    /** Cycles after an MFMA's last pass until the VALU may read its result. */
    private static final int MFMA_DRAIN = 12;

    private static final Map<Target, Timings> BY_TARGET = new ConcurrentHashMap<>();

    private final Generation generation;
    private final Row row;
    private final Cost plain;
    private final Map<Opcode, Cost> costs = new ConcurrentHashMap<>();

    private Timings(Target target) {
        generation = target.generation();
        row = switch (generation) {
            case GFX9 -> CDNA;
            case GFX10, GFX11 -> RDNA3;
            case GFX12 -> RDNA4;
            case GFX1250 -> MI400;
        };
        plain = new Cost(Unit.SCALAR, row.issue(), row.issue(), 0, 0, true);
    }

    public static Timings of(Target target) {
        return BY_TARGET.computeIfAbsent(target, Timings::new);
    }

    /** Cycle counts that IR gives an instruction take the place of the table's. */
    public Cost cost(Instruction instruction) {
        Cost cost = instruction.isOpaque() ? plain : cost(instruction.opcode());
        Annotations.Ir given = instruction.annotations().ir();
        if (given.issueCycles() == Annotations.UNSET && given.latencyCycles() == Annotations.UNSET) return cost;
        int issue = given.issueCycles() == Annotations.UNSET ? cost.issue() : given.issueCycles();
        int latency = given.latencyCycles() == Annotations.UNSET ? cost.latency() : given.latencyCycles();
        return new Cost(cost.unit(), issue, latency, cost.window(), cost.coIssueMask(), cost.isHidden());
    }

    private Cost cost(Opcode opcode) {
        Cost known = costs.get(opcode);
        return known != null ? known : costs.computeIfAbsent(opcode, this::look);
    }

    private Cost look(Opcode opcode) {
        Kind kind = opcode.kind();
        Unit unit = Unit.of(kind);
        int alu = opcode.latency() * row.issue();
        return switch (unit) {
            case MATRIX -> matrix(opcode);
            case VALU -> new Cost(unit, row.issue(), alu, 0, 0, true);
            case LDS -> memory(unit, row.issue(), opcode.mnemonic().contains("128") ? row.wideLds() : row.lds());
            case VECTOR_MEMORY -> memory(unit, kind == Kind.TENSOR ? row.issue() : row.vmemIssue(), row.vmem());
            case SCALAR -> {
                if (kind == Kind.SMEM) yield memory(unit, row.issue(), row.smem());
                yield kind == Kind.SALU ? new Cost(unit, row.issue(), alu, 0, 0, true) : plain;
            }
        };
    }

    private static Cost memory(Unit unit, int issue, int latency) {
        return new Cost(unit, issue, latency, 0, 0, false);
    }

    private Cost matrix(Opcode opcode) {
        if (generation == Generation.GFX9) {
            // The VALU is free beside the matrix core, but doubles share its multipliers.
            int window = opcode.latency() * row.issue();
            long mask = opcode.has(Trait.DGEMM) ? 0 : -1L << row.issue();
            return new Cost(Unit.MATRIX, row.issue(), window + MFMA_DRAIN, window, mask, false);
        }
        Window window = new Window("", row.wmma(), 0);
        if (generation == Generation.GFX1250) {
            for (Window candidate : MI400_WINDOWS.reversed()) {
                if (opcode.mnemonic().contains(candidate.part())) window = candidate;
            }
        }
        return new Cost(Unit.MATRIX, row.issue(), window.cycles(), window.cycles(), window.coIssueMask(), false);
    }
}
