package dev.wavesmith.sqtt.code;

import static dev.wavesmith.sqtt.Category.BVH;
import static dev.wavesmith.sqtt.Category.FLAT;
import static dev.wavesmith.sqtt.Category.IMMED;
import static dev.wavesmith.sqtt.Category.JUMP;
import static dev.wavesmith.sqtt.Category.LDS;
import static dev.wavesmith.sqtt.Category.MESSAGE;
import static dev.wavesmith.sqtt.Category.NEXT;
import static dev.wavesmith.sqtt.Category.SALU;
import static dev.wavesmith.sqtt.Category.SMEM;
import static dev.wavesmith.sqtt.Category.VALU;
import static dev.wavesmith.sqtt.Category.VMEM;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.token.Family;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction leaves in a trace.
 *
 * @param usual the category of its record as a rule
 * @param categories a bit for each category that its record may have
 */
public record Footprint(Presence presence, Category usual, int categories) {
    /** Whether it leaves a record. Where that is uncertain, the stitcher looks ahead to find out. */
    public enum Presence {
        ALWAYS,
        NEVER,
        LIKELY,
        UNLIKELY,
        /** gfx12's {@code s_barrier_wait}: the capture may have left its token out, and the stitcher adds a record. */
        BARRIER_WAIT,
        /** A scaled MFMA, whose one record leaves out the loading of its scales. */
        SCALED_MFMA
    }

    public static Footprint of(CodeLine line, Family family) {
        Presence presence = presence(line, family);
        // From gfx10 on, an instruction that has nothing to do is an immediate: a vector one with no active lane, say.
        Category skipped = family == Family.GFX9 ? null : IMMED;
        return switch (line.kind()) {
            case SALU -> of(presence, SALU);
            case SMEM -> of(presence, SMEM, line.mnemonic().startsWith("s_dcache") ? IMMED : skipped);
            case VALU, TRANSCENDENTAL, MATRIX -> of(presence, VALU, skipped);
            case LDS, LDS_DIRECT -> of(presence, LDS, BVH, skipped);
            case BUFFER, IMAGE, TENSOR -> of(presence, VMEM, FLAT, BVH, skipped);
            case GLOBAL, SCRATCH -> family == Family.GFX9 ? of(presence, FLAT, VMEM) : of(presence, VMEM, FLAT, IMMED);
            case FLAT -> of(presence, FLAT, VMEM, skipped);
            case BVH -> of(presence, BVH, VMEM, LDS, skipped);
            case BRANCH -> of(presence, JUMP);
            case CONDITIONAL_BRANCH -> of(presence, NEXT, JUMP);
            case JUMP, CALL -> of(presence, SALU, JUMP);
            // The waits that add a register to their count go through the scalar unit.
            case WAIT -> of(presence, IMMED, line.mnemonic().startsWith("s_waitcnt_") ? SALU : null);
            case NOP, EXPORT -> of(presence, IMMED);
            case BARRIER ->
                line.mnemonic().startsWith("s_barrier_signal")
                        ? of(presence, MESSAGE, IMMED)
                        : of(presence, IMMED, MESSAGE, SALU);
            case HINT, CONTROL -> of(presence, IMMED, MESSAGE, SALU);
            case MESSAGE -> of(presence, MESSAGE, IMMED, SALU);
            case END -> of(presence, MESSAGE, IMMED);
        };
    }

    private static Presence presence(CodeLine line, Family family) {
        boolean gfx9 = family == Family.GFX9;
        if (line.kind() == Kind.EXPORT) return Presence.UNLIKELY;
        if (gfx9 && line.mnemonic().startsWith("v_mfma_scale")) return Presence.SCALED_MFMA;
        return switch (line.mnemonic()) {
            case "s_delay_alu", "s_wait_alu", "s_set_vgpr_msb", "buffer_nop" -> Presence.NEVER;
            case "s_waitcnt_depctr" -> Presence.LIKELY;
            case "s_barrier_wait" -> Presence.BARRIER_WAIT;
            // gfx9's messages make no record, except the last.
            case "s_ttracedata", "s_wakeup", "s_sendmsg" -> gfx9 ? Presence.UNLIKELY : Presence.ALWAYS;
            case "s_trap" -> Presence.UNLIKELY;
            default -> Presence.ALWAYS;
        };
    }

    private static Footprint of(Presence presence, Category usual, @Nullable Category... others) {
        int categories = 1 << usual.code();
        for (Category other : others) {
            if (other != null) categories |= 1 << other.code();
        }
        return new Footprint(presence, usual, categories);
    }

    public boolean accepts(int category) {
        return (categories >> category & 1) != 0;
    }

    public boolean isOptional() {
        return presence == Presence.LIKELY || presence == Presence.UNLIKELY || presence == Presence.BARRIER_WAIT;
    }
}
