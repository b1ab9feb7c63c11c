package dev.wavesmith.instrument;

/** Operands of {@code s_getreg}: some bits of a hardware register. */
final class HardwareField {
    private static final int HW_ID = 4;
    private static final int HW_ID1 = 23;
    private static final int HW_ID2 = 24;
    private static final int SHADER_CYCLES_LO = 29;
    private static final int OFFSET_POSITION = 6;
    private static final int WIDTH_POSITION = 11;

    private HardwareField() {}

    static int hwId(int offset, int width) {
        return operand(HW_ID, offset, width);
    }

    static int hwId1(int offset, int width) {
        return operand(HW_ID1, offset, width);
    }

    static int hwId2(int offset, int width) {
        return operand(HW_ID2, offset, width);
    }

    static int shaderCycles(int offset, int width) {
        return operand(SHADER_CYCLES_LO, offset, width);
    }

    private static int operand(int register, int offset, int width) {
        return (width - 1) << WIDTH_POSITION | offset << OFFSET_POSITION | register;
    }
}
