package dev.wavesmith.isa.hazards;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Events;
import java.util.Set;

/** A class of instructions that the hazard rules name. */
public enum Group {
    /** Anything but {@code s_nop}. */
    ANY,
    SALU,
    SMEM,
    VMEM,
    /** Vector memory, LDS and exports. */
    MEMORY,
    /** Anything on the vector ALU, matrix instructions included. */
    VALU,
    /** VALU, matrix instructions set aside. */
    ALU,
    ALU_OR_MEMORY,
    ALU_NOT_DOT,
    /** Neither a matrix instruction nor a transcendental. */
    PLAIN_ALU,
    TRANS,
    NOT_TRANS,
    DOT,
    MATRIX,
    NOT_DGEMM,
    DGEMM,
    DGEMM_4X4,
    DGEMM_16X16,
    XDL,
    NOT_XDL,
    /** Neither XDL nor DGEMM. */
    SGEMM,
    TWO_PASS,
    /** An XDL instruction of more than two passes. */
    LONG_XDL,
    DENSE_XDL,
    SPARSE_XDL,
    FMA_F64,
    DIV_FMAS,
    READ_LANE,
    /** Reads or writes one lane. */
    LANE,
    PERMLANE,
    SETREG,
    /** {@code s_getreg} or {@code s_setreg}. */
    HWREG,
    RFE,
    DENORM_MODE,
    FLOAT_ATOMIC,
    LDS_DIRECT,
    EXPORT,
    ASYNC_ARRIVE,

    // The rest also depend on operands.
    DPP,
    /** A vector ALU instruction that writes EXEC. */
    CMPX,
    /** Writes a part of a VGPR other than its low end. */
    SHIFTED_RESULT,
    /** A packed or mixed-precision instruction whose {@code op_sel_hi} starts with 1. */
    PACKED_RESULT,
    /** Stores more than 64 bits, and reads them a cycle late. */
    WIDE_STORE,
    /** Reads M0 in its first cycle. */
    EARLY_M0,
    BUFFER_TO_LDS,
    /** A memory instruction that overwrites one of its own sources. */
    SELF_OVERWRITE,
    /** A memory instruction with a result. */
    LOAD,
    STORE,
    SET_TRAP_STATUS,
    SET_MODE,
    GET_STATUS,
    DEALLOCATE,
    SET_SCRATCH_BASE,
    GET_SCRATCH_BASE;

    private static final int DGEMM_4X4_PASSES = 4;
    private static final int DESTINATION_BYTE_SELECT = 2;
    private static final int TRAP_STATUS = 3;
    /** STATUS, STATE_PRIV, EXCP_FLAG_PRIV and EXCP_FLAG_USER. */
    private static final Set<Integer> STATUS_REGISTERS = Set.of(2, 4, 17, 18);

    private static final int DEALLOC_VGPRS = 3;
    private static final int SCRATCH_BASE = Registers.SGPR0 + 102;

    boolean dependsOnOperands() {
        return compareTo(DPP) >= 0;
    }

    /** Whether some instruction with this opcode is in the group. */
    boolean admits(Opcode opcode) {
        Kind kind = opcode.kind();
        String name = opcode.mnemonic();
        boolean isMatrix = kind == Kind.MATRIX;
        boolean isAlu = kind.isVectorAlu() && !isMatrix;
        boolean isMemory = kind.isVectorMemory() || kind == Kind.LDS || kind == Kind.EXPORT;
        return switch (this) {
            case ANY -> kind != Kind.NOP;
            case SALU -> opcode.encoding().isScalar();
            case SMEM -> kind == Kind.SMEM;
            case VMEM -> kind.isVectorMemory();
            case MEMORY -> isMemory;
            case VALU -> kind.isVectorAlu();
            case ALU, DPP, SHIFTED_RESULT -> isAlu;
            case PACKED_RESULT -> isAlu && opcode.encoding() == Encoding.VOP3P && !name.startsWith("v_accvgpr");
            case ALU_OR_MEMORY -> isAlu || isMemory;
            case ALU_NOT_DOT -> isAlu && !opcode.has(Trait.DOT);
            case PLAIN_ALU -> kind == Kind.VALU;
            case TRANS -> kind == Kind.TRANSCENDENTAL;
            case NOT_TRANS -> kind == Kind.VALU || isMatrix;
            case DOT -> opcode.has(Trait.DOT);
            case MATRIX -> isMatrix;
            case NOT_DGEMM -> isMatrix && !opcode.has(Trait.DGEMM);
            case DGEMM -> opcode.has(Trait.DGEMM);
            case DGEMM_4X4 -> opcode.has(Trait.DGEMM) && opcode.latency() == DGEMM_4X4_PASSES;
            case DGEMM_16X16 -> opcode.has(Trait.DGEMM) && opcode.latency() > DGEMM_4X4_PASSES;
            case XDL -> isMatrix && opcode.has(Trait.XDL);
            case NOT_XDL -> isMatrix && !opcode.has(Trait.XDL);
            case SGEMM -> NOT_XDL.admits(opcode) && !opcode.has(Trait.DGEMM);
            case TWO_PASS -> isMatrix && opcode.latency() == 2;
            case LONG_XDL -> XDL.admits(opcode) && opcode.latency() > 2;
            case DENSE_XDL -> XDL.admits(opcode) && !opcode.has(Trait.SPARSE);
            case SPARSE_XDL -> XDL.admits(opcode) && opcode.has(Trait.SPARSE);
            case FMA_F64 -> name.equals("v_fma_f64") || name.equals("v_fmac_f64");
            case DIV_FMAS -> name.equals("v_div_fmas_f32") || name.equals("v_div_fmas_f64");
            case READ_LANE -> name.equals("v_readlane_b32") || name.equals("v_readfirstlane_b32");
            case LANE -> READ_LANE.admits(opcode) || name.equals("v_writelane_b32");
            case PERMLANE -> name.startsWith("v_permlane");
            case SETREG, SET_TRAP_STATUS, SET_MODE -> name.startsWith("s_setreg");
            case HWREG -> name.startsWith("s_setreg") || name.startsWith("s_getreg");
            case GET_STATUS -> name.startsWith("s_getreg");
            case RFE -> name.equals("s_rfe_b64");
            case DENORM_MODE -> name.equals("s_denorm_mode");
            case FLOAT_ATOMIC -> kind.isVectorMemory() && name.contains("_atomic_f");
            case LDS_DIRECT -> kind == Kind.LDS_DIRECT;
            case EXPORT -> kind == Kind.EXPORT;
            case ASYNC_ARRIVE -> kind == Kind.LDS && opcode.has(Trait.ASYNC_CNT);
            case CMPX ->
                isAlu
                        && opcode.forms().stream()
                                .anyMatch(form -> form.indexOf(Role.SDST) >= 0
                                        || !form.writes().isEmpty());
            case WIDE_STORE -> opcode.has(Trait.STORE) && (kind == Kind.BUFFER || opcode.encoding() == Encoding.FLAT);
            case EARLY_M0 ->
                (kind.isVectorMemory() && !BUFFER_TO_LDS.admits(opcode))
                        || kind == Kind.LDS
                        || alwaysReadsM0Early(opcode);
            case BUFFER_TO_LDS -> kind == Kind.BUFFER && !opcode.has(Trait.STORE);
            case SELF_OVERWRITE, LOAD -> kind == Kind.SMEM || kind.isVectorMemory();
            case STORE -> (kind == Kind.SMEM || kind.isVectorMemory()) && opcode.has(Trait.STORE);
            case DEALLOCATE -> name.equals("s_sendmsg");
            case SET_SCRATCH_BASE, GET_SCRATCH_BASE -> kind == Kind.SALU || kind == Kind.SMEM || isAlu;
        };
    }

    /** Decides for an instruction whose opcode the group {@link #admits}. */
    boolean contains(Instruction instruction) {
        return switch (this) {
            case DPP -> instruction.isDpp();
            case CMPX -> instruction.writes(Registers.EXEC_LO) || instruction.writes(Registers.EXEC_HI);
            case SHIFTED_RESULT -> shiftsResult(instruction);
            case PACKED_RESULT ->
                (instruction.modifier(
                                        "op_sel_hi",
                                        instruction.opcode().mnemonic().contains("_mix") ? 0 : 1)
                                & 1)
                        != 0;
            case WIDE_STORE ->
                instruction.operand(Role.VDATA) instanceof Operand.Register data
                        && data.count() > 2
                        && !(instruction.operand(Role.SOFFSET) instanceof Operand.Register);
            case EARLY_M0 ->
                instruction.transfersLds() || Events.isGds(instruction) || alwaysReadsM0Early(instruction.opcode());
            case BUFFER_TO_LDS -> instruction.transfersLds();
            case SELF_OVERWRITE -> Access.overlap(instruction.writes(), instruction.reads());
            case LOAD -> instruction.writes().length > 0;
            case SET_TRAP_STATUS -> hardwareRegister(instruction) == TRAP_STATUS;
            case SET_MODE -> hardwareRegister(instruction) == HardwareRegister.MODE;
            case GET_STATUS -> STATUS_REGISTERS.contains(hardwareRegister(instruction));
            case DEALLOCATE -> instruction.constant(0, 0) == DEALLOC_VGPRS || hasKeyword(instruction, "DEALLOC_VGPRS");
            case SET_SCRATCH_BASE -> instruction.writes(SCRATCH_BASE) || instruction.writes(SCRATCH_BASE + 1);
            case GET_SCRATCH_BASE -> hasKeyword(instruction, "src_flat_scratch_base");
            default -> true;
        };
    }

    static int hardwareRegister(Instruction instruction) {
        HardwareRegister bits = instruction.hardwareRegister();
        return bits == null ? -1 : bits.id();
    }

    private static boolean alwaysReadsM0Early(Opcode opcode) {
        return opcode.kind() == Kind.MESSAGE
                || opcode.encoding() == Encoding.VINTRP
                || (opcode.kind() == Kind.SALU && opcode.has(Trait.INDEXED))
                || opcode.mnemonic().equals("s_ttracedata")
                || opcode.mnemonic().endsWith("_addtid_b32");
    }

    private static boolean shiftsResult(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode.has(Trait.BYTE_RESULT) && opcode.mnemonic().contains("_sr_pk_fp4_")) return true;
        if (instruction.modifiers().isEmpty()) return false;
        Modifier part = instruction.modifier("dst_sel");
        if (part != null) return !part.valueText().equals("DWORD");
        // The element of op_sel after the sources' belongs to the destination. Packed instructions have none.
        if (opcode.encoding() == Encoding.VOP3P) return false;
        int sources = instruction.operands().size() - 1;
        return instruction.modifier("op_sel", 0) >> (opcode.has(Trait.BYTE_RESULT) ? DESTINATION_BYTE_SELECT : sources)
                != 0;
    }

    private static boolean hasKeyword(Instruction instruction, String part) {
        for (Operand operand : instruction.operands()) {
            if (operand instanceof Operand.Keyword(String text) && text.contains(part)) return true;
        }
        return false;
    }
}
