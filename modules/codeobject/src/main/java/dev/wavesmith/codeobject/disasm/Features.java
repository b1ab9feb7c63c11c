package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;

/** How LLVM is set up for a target. */
final class Features {
    static final String TRIPLE = "amdgcn-amd-amdhsa";
    /** Names the halves of registers, as in {@code v5.h}. */
    static final String HALVES = ",+real-true16";

    private Features() {}

    /** The features that give the default syntax of LLVM 22, whichever version is loaded. */
    static String of(Target target, int waveSize) {
        int lanes = target.supportsWaveSize(waveSize) ? waveSize : target.defaultWaveSize();
        return "+wavefrontsize" + lanes + (target.generation() == Generation.GFX11 ? HALVES : "");
    }
}
