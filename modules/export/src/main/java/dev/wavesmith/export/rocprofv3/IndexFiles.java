package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Address;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The files to which all engines of a dispatch contribute. */
final class IndexFiles {
    static final String VERSION = "3.0.0";

    private final Dispatch dispatch;
    private final List<EngineFiles> engines;

    IndexFiles(Dispatch dispatch, List<EngineFiles> engines) {
        this.dispatch = dispatch;
        this.engines = engines;
    }

    void write(Path folder, List<String> counterNames, boolean isSynthetic) {
        TextFile.write(folder.resolve("filenames.json"), out -> Json.write(names(counterNames, isSynthetic), out));
        TextFile.write(folder.resolve("occupancy.json"), this::writeOccupancy);
        if (engines.stream().anyMatch(engine -> engine.realtime.size() > 0)) {
            TextFile.write(folder.resolve("realtime.json"), out -> Json.write(realtime(), out));
        }
    }

    private Map<String, Object> names(List<String> counterNames, boolean isSynthetic) {
        int major = switch (dispatch.traces().getFirst().family()) {
            case GFX9 -> 9;
            case GFX10 -> 10;
            case GFX11 -> 11;
            case GFX12, MI400 -> 12;
        };
        Map<String, Object> file = new TreeMap<>(Map.of(
                "counter_names",
                counterNames,
                "gfxip",
                major,
                "gfxv",
                major > 9 ? "navi" : "vega",
                "global_begin_time",
                0,
                "version",
                VERSION,
                "wave_filenames",
                new TreeMap<>()));
        if (isSynthetic) file.put("synthetic", true);
        for (EngineFiles engine : engines) {
            int number = engine.trace.engine();
            if (!engine.waveIndex.isEmpty()) Json.put(file, List.of("wave_filenames", number), engine.waveIndex);
            if (!engine.shaderData.isEmpty())
                Json.put(file, List.of("shaderdata_filenames", number), engine.shaderData.entry());
            if (!engine.otherSimd.isEmpty())
                Json.put(file, List.of("other_simd_filenames", number), engine.otherSimd.entry());
        }
        return file;
    }

    private void writeOccupancy(TextBuffer out) {
        Map<Address, Integer> ids = new LinkedHashMap<>(Map.of(Address.UNKNOWN, 0));
        out.append('{');
        for (EngineFiles engine : engines) {
            out.append('"').append(engine.trace.engine()).append("\":[");
            engine.writeOccupancy(entry -> ids.computeIfAbsent(entry, _ -> ids.size()), out);
            out.append("],");
        }
        Map<Integer, String> names = new TreeMap<>();
        ids.forEach((entry, id) -> names.put(id, kernelName(entry)));
        Json.write(names, out.append("\"dispatches\":"));
        out.append(",\"version\":").appendJson(VERSION).append('}');
    }

    /** Only a function that starts at the entry gives its name, so that a reader can find the address again. */
    private String kernelName(Address entry) {
        return Optional.ofNullable(
                        entry.codeObject() == 0 ? null : dispatch.code().image(entry.codeObject()))
                .flatMap(code -> code.functionAt(entry.vaddr()))
                .filter(function -> function.start() == entry.vaddr())
                .map(Code.Function::symbol)
                .orElse(Long.toUnsignedString(entry.codeObject()) + " / 0x" + Long.toHexString(entry.vaddr()));
    }

    private Map<String, Object> realtime() {
        Map<String, Object> file = new TreeMap<>();
        long hz = 0;
        for (EngineFiles engine : engines) {
            if (engine.realtime.size() > 0) file.put("SE" + engine.trace.engine(), List.of(engine.realtime));
            hz = Math.max(hz, engine.realtimeHz);
        }
        file.put("metadata", new TreeMap<>(Map.of("descriptor", "[gfx_clock, realtime_clock]", "frequency", hz)));
        return file;
    }
}
