package dev.wavesmith.isa.program;

import java.util.List;

/** One number for every dword that an instruction can name, so that per-register state fits in an array. */
public final class Registers {
    public static final int VGPR0 = 0;
    public static final int VGPRS = 1024;
    public static final int AGPR0 = VGPR0 + VGPRS;
    public static final int AGPRS = 256;
    public static final int SGPR0 = AGPR0 + AGPRS;
    public static final int SGPRS = 106;
    public static final int VCC_LO = SGPR0 + SGPRS;
    public static final int VCC_HI = VCC_LO + 1;
    public static final int TTMP0 = VCC_HI + 1;
    public static final int TTMPS = 16;
    public static final int EXEC_LO = TTMP0 + TTMPS;
    public static final int EXEC_HI = EXEC_LO + 1;
    public static final int FLAT_SCRATCH_LO = EXEC_HI + 1;
    public static final int FLAT_SCRATCH_HI = FLAT_SCRATCH_LO + 1;
    public static final int XNACK_MASK_LO = FLAT_SCRATCH_HI + 1;
    public static final int XNACK_MASK_HI = XNACK_MASK_LO + 1;
    public static final int M0 = XNACK_MASK_HI + 1;
    public static final int SCC = M0 + 1;
    /** The floating-point mode. */
    public static final int MODE = SCC + 1;

    public static final int COUNT = MODE + 1;

    private static final List<String> PAIRS = List.of("exec", "flat_scratch", "xnack_mask");
    private static final List<String> SINGLES = List.of("m0", "scc", "mode");

    private Registers() {}

    /** A VGPR or an AGPR. */
    public static boolean isVector(int register) {
        return register < SGPR0;
    }

    public static boolean isVgpr(int register) {
        return register < AGPR0;
    }

    public static boolean isAgpr(int register) {
        return register >= AGPR0 && register < SGPR0;
    }

    /** One of s0 to s105. */
    public static boolean isSgpr(int register) {
        return register >= SGPR0 && register < VCC_LO;
    }

    public static boolean isVcc(int register) {
        return register == VCC_LO || register == VCC_HI;
    }

    public static boolean isExec(int register) {
        return register == EXEC_LO || register == EXEC_HI;
    }

    public static String name(int register) {
        return name(register, 1);
    }

    /** The assembler's spelling, such as {@code v[4:7]} or {@code vcc}. */
    public static String name(int first, int count) {
        if (first < AGPR0) return numbered("v", first - VGPR0, count);
        if (first < SGPR0) return numbered("a", first - AGPR0, count);
        if (first < VCC_LO) return numbered("s", first - SGPR0, count);
        if (first < TTMP0) return paired("vcc", first - VCC_LO, count);
        if (first < EXEC_LO) return numbered("ttmp", first - TTMP0, count);
        if (first < M0) return paired(PAIRS.get((first - EXEC_LO) / 2), (first - EXEC_LO) % 2, count);
        return SINGLES.get(first - M0);
    }

    private static String numbered(String file, int index, int count) {
        return count == 1 ? file + index : file + "[" + index + ":" + (index + count - 1) + "]";
    }

    private static String paired(String pair, int index, int count) {
        if (count > 1) return pair;
        return pair + (index == 0 ? "_lo" : "_hi");
    }
}
