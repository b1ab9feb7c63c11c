package dev.wavesmith.instrument;

import java.util.Locale;

/** What a user can set, with its default. Each is a flag, and a variable that has the name of AMD's where it has one. */
public enum Setting {
    INSTRUMENT_FUNCTIONS("0", "N or cost:N"),
    INSTRUMENT_BARRIERS("0", "1, y, yes, true or on, or their opposites"),
    INSTRUMENT_MEMORY("off", "N:M with N above 0, or off"),
    TRACE_ADDRESSES("off", "memory, lds, both with a comma, or off"),
    SCOPE_WAVE("-1", "a 32-bit mask"),
    SCOPE_SIMD("0xF", "a 32-bit mask"),
    SCOPE_CU("0x3", "a 32-bit mask"),
    SCOPE_WG("-1", "a 32-bit mask"),
    SCOPE_GUARD("block", "block or inline"),
    MEM_BARRIER("fence", "none, asm or fence"),
    SHADER_CLOCK_BITS("0", "0 to 29"),
    SHADER_CLOCK_SHIFT("4", "0 to 31"),
    ID_BLOCK("0", "0 to 4194303");

    final String defaultValue;
    final String accepted;

    Setting(String defaultValue, String accepted) {
        this.defaultValue = defaultValue;
        this.accepted = accepted;
    }

    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String variable() {
        return "SQTT_" + name();
    }
}
