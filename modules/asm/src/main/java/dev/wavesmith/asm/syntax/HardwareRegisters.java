package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;

/** The numbers of the registers that {@code hwreg(...)} names. */
final class HardwareRegisters {
    static final int UNKNOWN = -1;

    private static final String PREFIX = "HW_REG_";
    private static final String WAVE = "WAVE_";

    private HardwareRegisters() {}

    static int id(String name, Target target) {
        if (!name.startsWith(PREFIX)) return UNKNOWN;
        Generation generation = target.generation();
        boolean gfx12 = generation.atLeast(Generation.GFX12);
        return switch (name.substring(PREFIX.length() + (name.startsWith(WAVE, PREFIX.length()) ? WAVE.length() : 0))) {
            case "MODE" -> 1;
            case "STATUS" -> 2;
            case "TRAPSTS" -> 3;
            case "STATE_PRIV" -> 4;
            case "HW_ID" -> generation == Generation.GFX9 ? 4 : 23;
            case "GPR_ALLOC" -> 5;
            case "LDS_ALLOC" -> 6;
            case "IB_STS" -> 7;
            case "PERF_SNAPSHOT_DATA" -> gfx12 ? 10 : 27;
            case "PERF_SNAPSHOT_PC_LO" -> gfx12 ? 11 : 18;
            case "PERF_SNAPSHOT_PC_HI" -> gfx12 ? 12 : 19;
            case "SH_MEM_BASES", "PERF_SNAPSHOT_DATA1" -> 15;
            case "TBA_LO", "PERF_SNAPSHOT_DATA2" -> 16;
            case "TBA_HI", "EXCP_FLAG_PRIV" -> 17;
            case "TMA_LO", "EXCP_FLAG_USER" -> 18;
            case "TMA_HI", "TRAP_CTRL" -> 19;
            case "FLAT_SCR_LO", "SCRATCH_BASE_LO", "XCC_ID" -> 20;
            case "FLAT_SCR_HI", "SCRATCH_BASE_HI", "SQ_PERF_SNAPSHOT_DATA" -> 21;
            case "SQ_PERF_SNAPSHOT_DATA1" -> 22;
            case "XNACK_MASK" -> gfx12 ? 34 : 22;
            case "HW_ID1", "SQ_PERF_SNAPSHOT_PC_LO" -> 23;
            case "HW_ID2", "SQ_PERF_SNAPSHOT_PC_HI" -> 24;
            case "POPS_PACKER" -> 25;
            case "SCHED_MODE" -> 26;
            case "IB_STS2" -> 28;
            case "SHADER_CYCLES", "SHADER_CYCLES_LO" -> 29;
            case "SHADER_CYCLES_HI" -> 30;
            case "DVGPR_ALLOC_LO" -> 31;
            case "DVGPR_ALLOC_HI" -> 32;
            case "XNACK_STATE_PRIV" -> 33;
            default -> UNKNOWN;
        };
    }
}
