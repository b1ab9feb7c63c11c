package dev.wavesmith.instrument;

import java.util.Optional;

/** The GPUs that write markers alike. Prefixes decide, so that chips newer than this table and generic targets work. */
enum Family {
    GFX9(false, 0, Clock.NONE, "gfx9"),
    GFX10_AND_11(true, 3, Clock.NONE, "gfx10 gfx11"),
    GFX12(true, 3, Clock.REGISTER, "gfx1200 gfx1201 gfx12-generic"),
    GFX12_LATER(true, 3, Clock.INSTRUCTION, "gfx12");

    /** How a wave reads the clock that is packed into a marker. */
    enum Clock {
        NONE,
        REGISTER,
        INSTRUCTION
    }

    /** Whether it has {@code s_ttracedata_imm}. */
    final boolean hasShortForm;
    /** The operand of the {@code s_nop} between a write to M0 and {@code s_ttracedata}. */
    final int m0Wait;

    final Clock clock;
    private final String prefixes;

    Family(boolean hasShortForm, int m0Wait, Clock clock, String prefixes) {
        this.hasShortForm = hasShortForm;
        this.m0Wait = m0Wait;
        this.clock = clock;
        this.prefixes = prefixes;
    }

    static Optional<Family> of(String cpu) {
        for (Family family : values()) {
            for (String prefix : family.prefixes.split(" ", -1)) {
                if (cpu.startsWith(prefix)) return Optional.of(family);
            }
        }
        return Optional.empty();
    }
}
