package dev.wavesmith.timing;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.List;

/** Works out an instruction's {@link Cost} from its opcode, its operands and the target's figures. */
final class Costs {
    private static final int NATIVE_RDNA_LANES = 32;
    private static final int ADDRESSES_PER_CYCLE = 32;
    private static final int SLEEP_UNIT = 64;
    private static final int SLEEP_MASK = 0x7f;
    private static final int NOP_MASK = 0xf;
    private static final List<Role> STORED = List.of(Role.VDATA, Role.DATA0, Role.DATA1);

    private Costs() {}

    static Cost of(Instruction instruction, Timings timings) {
        int turn = timings.get(Parameter.ISSUE_CYCLES);
        if (instruction.isOpaque()) return sequenced(turn);
        Kind kind = instruction.opcode().kind();
        return switch (Unit.of(kind)) {
            case MATRIX -> matrix(instruction, timings);
            case VALU, TRANSCENDENTAL -> vector(instruction, timings);
            case SCALAR -> new Cost(Unit.SCALAR, turn, turn, 0, scalarLatency(instruction.opcode(), timings));
            case LDS -> transfer(instruction, timings, Parameter.LDS_BYTES_PER_CYCLE, Parameter.LDS_LATENCY);
            case VECTOR_MEMORY ->
                transfer(
                        instruction,
                        timings,
                        Parameter.VMEM_BYTES_PER_CYCLE,
                        kind == Kind.TENSOR ? Parameter.TENSOR_LATENCY : Parameter.VMEM_LATENCY);
            case NONE -> sequenced(sequencerCycles(instruction, timings));
        };
    }

    private static Cost sequenced(int cycles) {
        return new Cost(Unit.NONE, cycles, 0, 0, cycles);
    }

    private static int sequencerCycles(Instruction instruction, Timings timings) {
        int turn = timings.get(Parameter.ISSUE_CYCLES);
        if (instruction.is("s_delay_alu")) return 0;
        if (instruction.is(Kind.NOP)) return turn * (1 + ((int) instruction.constant(0, 0) & NOP_MASK));
        if (instruction.is("s_sleep")) {
            // The wave wakes at a tick of a slow clock, so on average the first unit is half gone.
            int units = (int) instruction.constant(0, 0) & SLEEP_MASK;
            return Math.max(turn, units * SLEEP_UNIT - SLEEP_UNIT / 2);
        }
        if (instruction.is("s_wait_alu") || instruction.is("s_waitcnt_depctr")) return turn;
        return instruction.is(Kind.WAIT) || instruction.is(Kind.HINT) ? timings.get(Parameter.IMMEDIATE_CYCLES) : turn;
    }

    private static int scalarLatency(Opcode opcode, Timings timings) {
        return timings.get(opcode.kind() == Kind.SMEM ? Parameter.SMEM_LATENCY : Parameter.SALU_LATENCY);
    }

    private static Cost matrix(Instruction instruction, Timings timings) {
        MatrixTable.Row row = timings.matrices().row(instruction.opcode());
        int cycles = row.cycles(Hazard.passes(instruction));
        return new Cost(
                Unit.MATRIX,
                row.issueSlots() * timings.get(Parameter.ISSUE_CYCLES),
                cycles,
                row.blocking(cycles),
                cycles + timings.get(Parameter.MATRIX_RESULT_DELAY));
    }

    private static Cost vector(Instruction instruction, Timings timings) {
        Opcode opcode = instruction.opcode();
        int turn = timings.get(Parameter.ISSUE_CYCLES);
        boolean isTranscendental = opcode.kind() == Kind.TRANSCENDENTAL && !opcode.has(Trait.DOUBLE);
        int transcendental = timings.get(Parameter.TRANSCENDENTAL_CYCLES);
        if (timings.target().generation() == Generation.GFX9) {
            // Here every vector instruction runs on the one ALU, and holds its wave until it is done.
            int cycles = isTranscendental ? transcendental : turn * gfx9Passes(opcode);
            return new Cost(Unit.VALU, cycles, cycles, cycles, cycles);
        }
        int halves = Math.max(1, instruction.waveSize() / NATIVE_RDNA_LANES);
        if (isTranscendental) {
            return new Cost(Unit.TRANSCENDENTAL, turn, halves * transcendental, halves, opcode.latency());
        }
        // What an opcode's latency exceeds the pipeline's depth by, it spends in repeated passes.
        int cycles = halves * Math.max(1, opcode.latency() - timings.get(Parameter.VALU_LATENCY) + 1);
        return new Cost(Unit.VALU, turn, cycles, cycles, Math.max(opcode.latency(), cycles));
    }

    /** LLVM has single-precision conversions at a quarter of the rate, but they run at the full one. */
    private static int gfx9Passes(Opcode opcode) {
        return opcode.mnemonic().startsWith("v_cvt_") && !opcode.has(Trait.DOUBLE) ? 1 : opcode.latency();
    }

    private static Cost transfer(Instruction instruction, Timings timings, Parameter width, Parameter latency) {
        Unit unit = Unit.of(instruction.opcode().kind());
        int dwords = dwordsPerLane(instruction);
        // gfx9 takes the addresses of 16 lanes a cycle for single dwords, and of 4 for anything wider.
        boolean isGfx9 = timings.target().generation() == Generation.GFX9;
        if (isGfx9 && unit == Unit.VECTOR_MEMORY && dwords > 1) dwords = Math.max(dwords, 4);
        int bytes = dwords * Integer.BYTES * instruction.waveSize();
        int addressing = Math.ceilDiv(instruction.waveSize(), ADDRESSES_PER_CYCLE);
        int busy = Math.max(addressing, Math.ceilDiv(bytes, timings.get(width)));
        return new Cost(unit, timings.get(Parameter.ISSUE_CYCLES), busy, 0, busy + timings.get(latency));
    }

    /** A narrower access takes a whole dword's time. */
    private static int dwordsPerLane(Instruction instruction) {
        if (instruction.transfersLds()) {
            String name = instruction.opcode().mnemonic();
            if (name.endsWith("x4") || name.endsWith("b128")) return 4;
            return name.endsWith("x3") ? 3 : name.endsWith("b64") ? 2 : 1;
        }
        int loaded = 0;
        for (int write : instruction.writes()) {
            if (Registers.isVector(Access.first(write))) loaded += Access.count(write);
        }
        int stored = 0;
        for (Role role : STORED) {
            if (instruction.operand(role) instanceof Operand.Register data) stored += data.count();
        }
        return Math.max(1, Math.max(loaded, stored));
    }
}
