package dev.wavesmith.cli;

import dev.wavesmith.instrument.MarkerOptions;
import dev.wavesmith.instrument.Setting;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The marker pass's settings as flags. They stay text, since the same reader takes their variables. */
final class MarkerFlags {
    static final String VARIABLES = "%nA marker option can also be set as a variable: --scope-cu is SQTT_SCOPE_CU.";

    @Spec
    CommandSpec flags;

    @Option(
            names = {"--functions", "--instrument-functions"},
            paramLabel = "[cost:]N",
            description = "Mark functions of more than N instructions, or of a cost above N.")
    @Nullable
    String instrumentFunctions;

    @Option(
            names = {"--barriers", "--instrument-barriers"},
            description = "Mark barriers.")
    @Nullable
    Boolean instrumentBarriers;

    @Option(
            names = {"--memory", "--instrument-memory"},
            paramLabel = "N:M",
            description = "Mark every N memory accesses; a gap of over M instructions ends a run.")
    @Nullable
    String instrumentMemory;

    @Option(
            names = {"--addresses", "--trace-addresses"},
            paramLabel = "WHICH",
            description = "Trace every lane's address: memory, lds or memory,lds.")
    @Nullable
    String traceAddresses;

    @Option(
            names = "--scope-wave",
            paramLabel = "MASK",
            description = "The wave slots that emit markers (default: all).")
    @Nullable
    String scopeWave;

    @Option(names = "--scope-simd", paramLabel = "MASK", description = "The SIMDs that do (default: all).")
    @Nullable
    String scopeSimd;

    @Option(
            names = "--scope-cu",
            paramLabel = "MASK",
            description = "The CUs or WGPs that do (default: 0x3; -1 is all).")
    @Nullable
    String scopeCu;

    @Option(names = "--scope-wg", paramLabel = "MASK", description = "The workgroup slots that do (default: all).")
    @Nullable
    String scopeWg;

    @Option(
            names = "--scope-guard",
            paramLabel = "FORM",
            description = "Skip markers as a block (the default), or inline one by one.")
    @Nullable
    String scopeGuard;

    @Option(
            names = "--mem-barrier",
            paramLabel = "MODE",
            description = "What orders a marker with memory: fence (the default), asm or none.")
    @Nullable
    String memBarrier;

    @Option(
            names = {"--clock-bits", "--shader-clock-bits"},
            paramLabel = "N",
            description = "On gfx12, pack N bits of the clock into each marker.")
    @Nullable
    String shaderClockBits;

    @Option(
            names = {"--clock-shift", "--shader-clock-shift"},
            paramLabel = "N",
            description = "The lowest of those bits (default: 4).")
    @Nullable
    String shaderClockShift;

    @Option(
            names = "--id-block",
            paramLabel = "N",
            description = "Number markers from 256 x N, apart from other modules of a link.")
    @Nullable
    String idBlock;

    MarkerOptions read(Terminal terminal) {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            Object value = flags.findOption(setting.flag()).getValue();
            if (value != null) given.put(setting, value.toString());
        }
        return MarkerOptions.of(given, terminal.environment());
    }
}
