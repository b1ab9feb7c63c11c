package dev.wavesmith.instrument;

/** The hardware ids that a wave can check before it emits a marker, and where each family keeps them. */
public enum Scope {
    WAVE(Setting.SCOPE_WAVE, -1, HardwareField.hwId(0, 4), HardwareField.hwId1(0, 5)),
    SIMD(Setting.SCOPE_SIMD, 0xF, HardwareField.hwId(4, 2), HardwareField.hwId1(8, 2)),
    /** The workgroup processor from gfx10 on. */
    CU(Setting.SCOPE_CU, 0xFFFF, HardwareField.hwId(8, 4), HardwareField.hwId1(10, 4)),
    WORKGROUP(Setting.SCOPE_WG, -1, HardwareField.hwId(16, 4), HardwareField.hwId2(16, 5));

    final Setting setting;
    final int fullMask;
    private final int gfx9Field;
    private final int laterField;

    Scope(Setting setting, int fullMask, int gfx9Field, int laterField) {
        this.setting = setting;
        this.fullMask = fullMask;
        this.gfx9Field = gfx9Field;
        this.laterField = laterField;
    }

    /** The operand of {@code s_getreg} that reads this id. */
    int field(Family family) {
        return family == Family.GFX9 ? gfx9Field : laterField;
    }
}
