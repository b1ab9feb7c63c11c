package dev.wavesmith.asm.lift;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.codeobject.CodeObject;
import java.util.ArrayList;
import java.util.List;

/** Writes the start of lifted text: how to assemble it, its target, and its code object version. */
final class Header {
    /** A feature's two bits in {@code e_flags} are 2 for off and 3 for on. Less means either. */
    private record Feature(String name, int shift) {}

    private static final List<Feature> FEATURES = List.of(new Feature("sramecc", 10), new Feature("xnack", 8));
    private static final int OFF = 2;
    private static final int ON = 3;

    /** Version 4, the oldest that LLVM still writes, has the ABI version 2. */
    private static final int OLDEST_VERSION = 4;

    private static final int NEWEST_VERSION = 6;
    private static final int VERSION_LESS_ABI_VERSION = 2;

    private Header() {}

    static void write(TextBuffer out, CodeObject code, int waveSize) {
        int version = code.elf().abiVersion() + VERSION_LESS_ABI_VERSION;
        StringBuilder targetId = new StringBuilder(code.target().toString());
        List<String> attributes = new ArrayList<>();
        for (Feature feature : FEATURES) {
            int setting = code.elf().flags() >> feature.shift & ON;
            if (setting < OFF || version < OLDEST_VERSION) continue;
            char sign = setting == ON ? '+' : '-';
            targetId.append(':').append(feature.name).append(sign);
            attributes.add(sign + feature.name);
        }
        if (waveSize != code.target().defaultWaveSize()) attributes.add("+wavefrontsize" + waveSize);
        out.append("; Assemble with: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=" + code.target())
                .append(attributes.isEmpty() ? "" : " -mattr=" + String.join(",", attributes))
                .line(" -filetype=obj");
        out.line("\t.amdgcn_target \"amdgcn-amd-amdhsa--" + targetId + "\"");
        out.line("\t.amdhsa_code_object_version " + Math.clamp(version, OLDEST_VERSION, NEWEST_VERSION));
    }
}
