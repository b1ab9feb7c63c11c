package dev.wavesmith.cli;

import dev.wavesmith.instrument.MarkerOptions;
import dev.wavesmith.instrument.Setting;
import java.util.EnumMap;
import java.util.Map;

/** The marker pass's settings as flags. They stay text, since the same reader takes their variables. */
final class MarkerFlags {
    static final String VARIABLES = "A marker option can also be set as a variable: --scope-cu is SQTT_SCOPE_CU.";

    private final Map<Setting, Argument<?>> settings = new EnumMap<>(Setting.class);
    private final Argument<?> noBarriers;

    MarkerFlags(Arguments arguments) {
        settings.put(
                Setting.INSTRUMENT_FUNCTIONS,
                arguments.option(
                        "--functions --instrument-functions",
                        Value.text("[cost:]N"),
                        "Mark functions of more than N instructions, or of a cost above N."));
        settings.put(Setting.INSTRUMENT_BARRIERS, arguments.flag("--barriers --instrument-barriers", "Mark barriers."));
        noBarriers = arguments.flag("--no-barriers", "Do not, whatever the variable says.");
        settings.put(
                Setting.INSTRUMENT_MEMORY,
                arguments.option(
                        "--memory --instrument-memory",
                        Value.text("N:M"),
                        "Mark every N memory accesses; a gap of over M instructions ends a run."));
        settings.put(
                Setting.TRACE_ADDRESSES,
                arguments.option(
                        "--addresses --trace-addresses",
                        Value.text("WHICH"),
                        "Trace every lane's address: memory, lds or memory,lds."));
        settings.put(
                Setting.SCOPE_WAVE,
                arguments.option(
                        "--scope-wave", Value.text("MASK"), "The wave slots that emit markers (default: all)."));
        settings.put(
                Setting.SCOPE_SIMD,
                arguments.option("--scope-simd", Value.text("MASK"), "The SIMDs that do (default: all)."));
        settings.put(
                Setting.SCOPE_CU,
                arguments.option(
                        "--scope-cu", Value.text("MASK"), "The CUs or WGPs that do (default: 0x3; -1 is all)."));
        settings.put(
                Setting.SCOPE_WG,
                arguments.option("--scope-wg", Value.text("MASK"), "The workgroup slots that do (default: all)."));
        settings.put(
                Setting.SCOPE_GUARD,
                arguments.option(
                        "--scope-guard",
                        Value.text("FORM"),
                        "Skip markers as a block (the default), or inline one by one."));
        settings.put(
                Setting.MEM_BARRIER,
                arguments.option(
                        "--mem-barrier",
                        Value.text("MODE"),
                        "What orders a marker with memory: fence (the default), asm or none."));
        settings.put(
                Setting.SHADER_CLOCK_BITS,
                arguments.option(
                        "--clock-bits --shader-clock-bits",
                        Value.text("N"),
                        "On gfx12, pack N bits of the clock into each marker."));
        settings.put(
                Setting.SHADER_CLOCK_SHIFT,
                arguments.option(
                        "--clock-shift --shader-clock-shift",
                        Value.text("N"),
                        "The lowest of those bits (default: 4)."));
        settings.put(
                Setting.ID_BLOCK,
                arguments.option(
                        "--id-block",
                        Value.text("N"),
                        "Number markers from 256 x N, apart from other modules of a link."));
    }

    MarkerOptions read(Terminal terminal) {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        settings.forEach((setting, flag) -> {
            if (flag.isGiven())
                given.put(setting, flag.takesValue() ? flag.get().toString() : "on");
        });
        if (noBarriers.isGiven()) given.put(Setting.INSTRUMENT_BARRIERS, "off");
        return MarkerOptions.of(given, terminal.environment());
    }
}
