package dev.wavesmith.capture.source;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Bits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads one engine's records other than waves from a decoded folder. */
final class DecodedRecords {
    private record Occupancy(long time, int cu, int simd, int slot, boolean start, long kernel) {}

    // The earliest folders pack an occupancy row into one number, with the time in units of 8 cycles.
    private static final Bits KERNEL = new Bits(0, 0xFFF);
    private static final Bits SIMD = new Bits(12, 3);
    private static final Bits SLOT = new Bits(14, 0xF);
    private static final Bits START = new Bits(18, 1);
    private static final Bits CU = new Bits(19, 0xF);
    private static final Bits TIME = new Bits(23, -1L >>> 23);

    private final DecodedTrace trace;
    private final TraceSink sink;
    private final TraceReport report;
    private final List<Occupancy> occupancy = new ArrayList<>();
    private final Map<Long, Address> kernels = new HashMap<>();
    private int occupancySent;

    DecodedRecords(DecodedTrace trace, TraceSink sink, TraceReport report) {
        this.trace = trace;
        this.sink = sink;
        this.report = report;
    }

    void read() {
        int engine = trace.engine();
        readOccupancy();
        // A reader of markers needs each wave's start before its words.
        series(RecordKind.SHADERDATA, "shaderdata_" + engine + "_", "records", row -> {
            sendOccupancy(row[0]);
            sink.shaderData(
                    row[0], (int) row[2] & 0x8F, (int) row[3] & 3, (int) row[4] & 31, (int) row[1], (int) row[5]);
        });
        sendOccupancy(Long.MAX_VALUE);
        rows(
                RecordKind.PERF,
                "se" + engine + "_perfcounter.json",
                "data",
                row -> sink.perf(
                        row[0], (int) row[5], (int) row[6], (int) row[1], (int) row[2], (int) row[3], (int) row[4]));
        rows(RecordKind.REALTIME, "realtime.json", "SE" + engine, row -> sink.realtime(row[0], row[1]));
        readOtherSimd();
    }

    private void readOccupancy() {
        Path file = trace.folder().resolve(DecodedTrace.OCCUPANCY);
        if (!Files.isRegularFile(file)) return;
        String engine = Integer.toString(trace.engine());
        JsonFile.read(file, (field, value) -> {
            if (value.currentToken().isStructStart() && field.equals("events")) value.skipChildren();
            else if (value.currentToken().isScalarValue() && field.matches("\\d{1,9}")) {
                kernels.put(Long.valueOf(field), trace.code().kernel(value.getText()));
            } else if (field.equals(engine)) JsonFile.rows(value, row -> occupancy.add(occupancy(row)));
        });
        occupancy.sort(Comparator.comparingLong(Occupancy::time));
        for (Occupancy row : occupancy) {
            if (row.start) report.countLaunch(row.cu, row.simd);
        }
        if (!occupancy.isEmpty()) report.add(Count.CYCLES, occupancy.getLast().time);
    }

    private static Occupancy occupancy(long[] row) {
        if (row[1] >= 0)
            return new Occupancy(row[0], (int) row[1] & 0x8F, (int) row[2] & 3, (int) row[3] & 31, row[4] != 0, row[5]);
        long packed = row[0];
        return new Occupancy(
                8 * TIME.longOf(packed),
                CU.of(packed),
                SIMD.of(packed),
                SLOT.of(packed),
                START.isSet(packed),
                KERNEL.of(packed));
    }

    private void sendOccupancy(long until) {
        if (!sink.wants().contains(RecordKind.OCCUPANCY)) return;
        for (; occupancySent < occupancy.size(); occupancySent++) {
            Occupancy row = occupancy.get(occupancySent);
            if (row.time > until || (row.time == until && !row.start)) return;
            sink.occupancy(
                    row.time, row.cu, row.simd, row.slot, row.start, kernels.getOrDefault(row.kernel, Address.UNKNOWN));
        }
    }

    private void readOtherSimd() {
        if (!sink.wants().contains(RecordKind.OTHER_SIMD)) return;
        for (Path file : numbered("other_simd_se" + trace.engine() + "_")) {
            int[] unit = new int[1];
            JsonFile.read(file, (field, value) -> {
                if (field.equals("wgp")) unit[0] = value.getValueAsInt();
            });
            JsonFile.read(file, (field, value) -> {
                if (field.equals("instructions")) {
                    JsonFile.rows(
                            value,
                            row -> sink.otherSimd(
                                    row[0], unit[0], Category.of(DecodedWaves.category(row[2])), (int) row[1]));
                }
            });
        }
    }

    private void series(RecordKind kind, String prefix, String field, Consumer<long[]> rows) {
        for (Path file : numbered(prefix)) rows(kind, String.valueOf(file.getFileName()), field, rows);
    }

    private List<Path> numbered(String prefix) {
        List<Path> files = new ArrayList<>();
        // Some versions count these files from 0, others from 1.
        for (int number = 0; ; number++) {
            Path file = trace.folder().resolve(prefix + number + ".json");
            if (Files.isRegularFile(file)) files.add(file);
            else if (number > 0) return files;
        }
    }

    private void rows(RecordKind kind, String name, String field, Consumer<long[]> rows) {
        Path file = trace.folder().resolve(name);
        if (!sink.wants().contains(kind) || !Files.isRegularFile(file)) return;
        JsonFile.read(file, (found, value) -> {
            if (found.equals(field)) JsonFile.rows(value, rows);
        });
    }
}
