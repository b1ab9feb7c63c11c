package dev.wavesmith.check;

import dev.wavesmith.isa.Target;
import java.util.List;

/** A target and a mode that LLVM compiles the test kernels for. */
enum Build {
    GFX90A(Target.GFX90A, "+xnack"),
    GFX942(Target.GFX942, "+xnack"),
    GFX950(Target.GFX950, "-xnack"),
    GFX1100(Target.GFX1100, "+wavefrontsize32"),
    GFX1151_WAVE64(Target.GFX1151, "+wavefrontsize64"),
    GFX1201(Target.GFX1201, "+wavefrontsize32"),
    GFX1250(Target.GFX1250, "+wavefrontsize32"),
    GFX1250_EXPERT(Target.GFX1250, "+wavefrontsize32");

    final Target target;
    final String feature;

    Build(Target target, String feature) {
        this.target = target;
        this.feature = feature;
    }

    int waveSize() {
        return this == GFX1151_WAVE64 ? 64 : target.defaultWaveSize();
    }

    Checker.Options options(boolean remarks) {
        return new Checker.Options(remarks, !feature.equals("-xnack"));
    }

    List<String> llcOptions() {
        return List.of(
                "-mtriple=amdgcn-amd-amdhsa",
                "-mcpu=" + target,
                "-mattr=" + feature,
                "-amdgpu-expert-scheduling-mode=" + (this == GFX1250_EXPERT));
    }
}
