package dev.wavesmith.asm.stir;

import dev.wavesmith.isa.program.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the group that gives DPP as the numbers of its encoding. */
final class DppAttributes {
    private static final int LAST_QUAD_PERMUTATION = 0xff;
    private static final int ROW_MIRROR = 0x140;
    private static final int ROW_HALF_MIRROR = 0x141;
    /** By the control's bits above the lowest four, which are the amount. */
    private static final Map<Long, String> ROW_CONTROLS =
            Map.of(0x10L, "row_shl", 0x11L, "row_shr", 0x12L, "row_ror", 0x15L, "row_share", 0x16L, "row_xmask");

    private DppAttributes() {}

    static List<Modifier> modifiers(Map<String, String> values) {
        List<Modifier> modifiers = new ArrayList<>();
        if (Attributes.isTrue(values.get("isDPP8"))) {
            modifiers.add(Modifier.of("dpp8", values.getOrDefault("dpp8", "[0,1,2,3,4,5,6,7]")));
        } else {
            modifiers.add(control(Attributes.number(values.getOrDefault("dppCtrl", "0"))));
            modifiers.add(Modifier.of("row_mask", Attributes.number(values.getOrDefault("rowMask", "15"))));
            modifiers.add(Modifier.of("bank_mask", Attributes.number(values.getOrDefault("bankMask", "15"))));
            if (Attributes.isTrue(values.get("boundCtrl"))) modifiers.add(Modifier.of("bound_ctrl", 1));
        }
        if (Attributes.isTrue(values.get("fi"))) modifiers.add(Modifier.of("fi", 1));
        return modifiers;
    }

    private static Modifier control(long control) {
        if (control == ROW_MIRROR) return Modifier.flag("row_mirror");
        if (control == ROW_HALF_MIRROR) return Modifier.flag("row_half_mirror");
        if (control > LAST_QUAD_PERMUTATION) {
            return Modifier.of(ROW_CONTROLS.getOrDefault(control >> 4, "row_control_" + (control >> 4)), control & 15);
        }
        return Modifier.of(
                "quad_perm",
                "[" + (control & 3) + "," + (control >> 2 & 3) + "," + (control >> 4 & 3) + "," + (control >> 6) + "]");
    }
}
