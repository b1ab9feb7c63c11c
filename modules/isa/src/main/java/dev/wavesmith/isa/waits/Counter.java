package dev.wavesmith.isa.waits;

import dev.wavesmith.isa.Generation;
import java.util.List;
import java.util.Locale;

/** A count of unfinished operations that a wave can wait on, under its gfx12 name. */
public enum Counter {
    // The highest value on gfx9, gfx10 and gfx11, gfx12, and gfx1250; 0 where there is no such counter.
    /** {@code vmcnt} before gfx12. On gfx9 it counts stores too. */
    LOAD(63, 63, 63, 63),
    /** {@code vscnt} before gfx12. */
    STORE(0, 63, 63, 63),
    SAMPLE(0, 0, 63, 0),
    BVH(0, 0, 7, 0),
    EXP(7, 7, 7, 0),
    /** {@code lgkmcnt} before gfx12, where it also counts scalar memory and messages. */
    DS(15, 63, 63, 63),
    KM(0, 0, 31, 31),
    /** Memory instructions whose addresses are not translated yet, and which a page fault would replay. */
    X(0, 0, 0, 63),
    ASYNC(0, 0, 0, 63),
    TENSOR(0, 0, 0, 63),
    HOLD_CNT(0, 1, 1, 1),
    SA_SDST(0, 1, 1, 1),
    VA_VDST(0, 15, 15, 15),
    VA_SDST(0, 7, 7, 7),
    VA_SSRC(0, 1, 1, 1),
    VA_VCC(0, 1, 1, 1),
    VM_VSRC(0, 7, 7, 7);

    public static final List<Counter> ALL = List.of(values());

    private final String word = name().toLowerCase(Locale.ROOT);
    /** An ALU counter's name as a field of {@code s_wait_alu}. */
    final String depctrLabel = "depctr_" + word;

    private final int gfx9;
    private final int gfx10;
    private final int gfx12;
    private final int gfx1250;

    Counter(int gfx9, int gfx10, int gfx12, int gfx1250) {
        this.gfx9 = gfx9;
        this.gfx10 = gfx10;
        this.gfx12 = gfx12;
        this.gfx1250 = gfx1250;
    }

    /** The most that it can count, which in a wait means "do not wait"; 0 if the generation lacks it. */
    public int capacity(Generation generation) {
        return switch (generation) {
            case GFX9 -> gfx9;
            case GFX10, GFX11 -> gfx10;
            case GFX12 -> gfx12;
            case GFX1250 -> gfx1250;
        };
    }

    /** Whether it is one of the fields of {@code s_wait_alu}. */
    public boolean isAlu() {
        return compareTo(HOLD_CNT) >= 0;
    }

    /** Its name in the generation's manual, such as {@code vmcnt} or {@code va_vdst}. */
    public String label(Generation generation) {
        if (isAlu()) return word;
        if (generation.atLeast(Generation.GFX12)) return word + "cnt";
        return switch (this) {
            case LOAD -> "vmcnt";
            case STORE -> "vscnt";
            case DS -> "lgkmcnt";
            case EXP -> "expcnt";
            default -> word + "cnt";
        };
    }
}
