package dev.wavesmith.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.base.InputException;
import org.junit.jupiter.api.Test;

class TargetTest {
    @Test
    void findsATargetHoweverItIsWritten() {
        assertThat(Target.find("gfx90a:sramecc+:xnack-")).contains(Target.GFX90A);
        assertThat(Target.find("amdgcn-amd-amdhsa--gfx1201")).contains(Target.GFX1201);
        assertThat(Target.find("amdgcn-amd-amdhsa--gfx906+xnack")).contains(Target.GFX906);
        assertThat(Target.find(" GFX9-4-generic ")).contains(Target.GFX9_4_GENERIC);
        assertThat(Target.find("gfx94")).isEmpty();
    }

    @Test
    void namesAnUnknownTarget() {
        assertThatThrownBy(() -> Target.named("sm_90"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("sm_90");
    }

    @Test
    void setsFeatureBitsOfElfFlagsAside() {
        assertThat(Target.ofElfFlags(0x54c)).contains(Target.GFX942);
        assertThat(Target.ofElfFlags(0x20)).isEmpty();
    }
}
