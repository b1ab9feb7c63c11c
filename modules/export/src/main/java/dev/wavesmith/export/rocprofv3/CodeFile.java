package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.hotspots.ListingRow;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.analysis.hotspots.StatsTable.Row;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.code.Site;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** {@code code.json}: the rows of the stats table, numbered, and the names of the markers. */
final class CodeFile {
    /** What records without an address refer to. It is always a heading. */
    static final int NO_LINE = 0;

    private final List<Row> rows = new ArrayList<>();
    private final Map<Code, Map<Long, Integer>> lines = new HashMap<>();
    private final Map<Long, Funcmap> funcmaps = new TreeMap<>();
    private final Set<String> sourceFiles = new LinkedHashSet<>();

    CodeFile(List<KernelProfile> kernels) {
        for (ListingRow row : ListingRow.of(kernels)) {
            if (row instanceof ListingRow.Entry(Spot spot)) {
                if (!(spot instanceof Spot.Instruction at)) continue;
                if (rows.isEmpty()) addPlaceholder();
                lines.computeIfAbsent(at.code(), _ -> new HashMap<>())
                        .put(at.line().address(), rows.size());
                funcmaps.putIfAbsent(at.codeObject(), at.code().funcmap());
                for (SourceFrame frame : at.inlineStack()) sourceFiles.add(frame.file());
            }
            rows.add(Row.of(row));
        }
        if (rows.isEmpty()) addPlaceholder();
    }

    private void addPlaceholder() {
        rows.add(new Row(0, 0, "; (no address)", Cost.NONE, ""));
    }

    int line(Site site) {
        return lines.getOrDefault(Code.of(site), Map.of())
                .getOrDefault(site.line().address(), NO_LINE);
    }

    /** As the debug information names them. */
    Set<String> sourceFiles() {
        return sourceFiles;
    }

    void write(TextBuffer out) {
        List<Object> code = new ArrayList<>();
        for (Row row : rows) {
            Cost cost = row.cost();
            code.add(List.of(
                    row.text(),
                    0,
                    code.size(),
                    row.source(),
                    unsigned(row.codeObject()),
                    row.vaddr(),
                    cost.hits(),
                    cost.latency(),
                    cost.stall(),
                    cost.idle()));
        }
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("code", code);
        file.put("header", "ISA, _, LineNumber, Source, Codeobj, Vaddr, Hit, Latency, Stall, Idle");
        file.putAll(markerTables());
        file.put("version", IndexFiles.VERSION);
        Json.write(file, out);
    }

    private Map<String, List<Object>> markerTables() {
        List<Object> names = new ArrayList<>();
        List<Object> layouts = new ArrayList<>();
        List<Object> payloads = new ArrayList<>();
        funcmaps.forEach((codeObject, funcmap) -> {
            BigInteger id = unsigned(codeObject);
            for (Funcmap.Kernel kernel : funcmap.kernels())
                names.add(List.of(id, 0, "K", kernel.name(), kernel.location(), 0));
            funcmap.markers().forEach((number, marker) -> {
                names.add(
                        List.of(id, number, String.valueOf(marker.kind().letter), marker.name(), marker.location(), 0));
                if (marker.payloadWords() > 0) payloads.add(List.of(id, number, marker.payloadWords()));
            });
            if (funcmap.clock().isPacked())
                layouts.add(List.of(id, funcmap.clock().bits(), funcmap.clock().shift()));
        });
        Map<String, List<Object>> tables = new TreeMap<>(
                Map.of("sqtt_funcmap", names, "sqtt_funcmap_layout", layouts, "sqtt_funcmap_payloads", payloads));
        tables.values().removeIf(List::isEmpty);
        return tables;
    }

    private static BigInteger unsigned(long value) {
        return new BigInteger(Long.toUnsignedString(value));
    }
}
