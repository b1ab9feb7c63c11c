package dev.wavesmith.analysis.regions;

import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.percent;
import static dev.wavesmith.base.Texts.printable;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Writes the markers of a capture as a screen of text, or one of their tables as data. */
public final class MarkerReport {
    private static final int ROWS_ON_SCREEN = 12;
    private static final int NAME_WIDTH = 100;
    private static final int CELL_WIDTH = 72;
    private static final List<MarkerTable> OVERVIEW =
            List.of(MarkerTable.REGIONS, MarkerTable.POINTS, MarkerTable.ACCESSES);

    private MarkerReport() {}

    /** Text holds the warnings too. Without a choice of table, it has an overview, and data has the regions. */
    public static void write(
            Regions regions, Optional<MarkerTable> only, OptionalInt top, Format format, TextBuffer out) {
        if (format != Format.TEXT) {
            writeData(regions, only.orElse(MarkerTable.REGIONS), top.orElse(Integer.MAX_VALUE), format, out);
            return;
        }
        for (KernelRegions kernel : regions.marked()) {
            if (!kernel.equals(regions.marked().getFirst())) out.append('\n');
            writeTitle(regions, kernel, out);
            out.line(count(kernel.waves(), "wave") + " wrote " + count(kernel.records(), "record") + "; "
                    + grouped(kernel.cycles() / kernel.waves()) + " cycles a wave, "
                    + percent(kernel.cycles() - kernel.root.self, kernel.cycles()) + " of them in regions");
            for (MarkerTable table : only.map(List::of).orElse(OVERVIEW)) {
                writeText(table.columns(), table.rows(kernel, MarkerReport::fit), top, out);
            }
        }
        writeWarnings(regions, !regions.marked().isEmpty(), out);
    }

    /** A line for each data marker that {@link MarkerTable#VALUES} leaves out. */
    public static List<String> unlistedValues(Regions regions) {
        return regions.kernels().stream()
                .flatMap(kernel -> kernel.points().stream())
                .filter(point -> point.hasValues() && point.values().isEmpty())
                .map(point -> "'" + point.name() + "' has more than " + grouped(PointTally.MOST_VALUES)
                        + " different values, so none is listed; `wavesmith dump shaderdata` has every word")
                .toList();
    }

    static void writeTitle(Regions regions, KernelRegions kernel, TextBuffer out) {
        out.append(printable(Texts.shorten(kernel.kernel().name(), NAME_WIDTH)));
        out.line(regions.health().has(Fault.SYNTHETIC) ? "  (synthetic capture)" : "");
    }

    static void writeText(List<Column> columns, List<Consumer<Table>> rows, OptionalInt top, TextBuffer out) {
        if (rows.isEmpty()) return;
        int shown = Math.min(rows.size(), top.orElse(ROWS_ON_SCREEN));
        try (Table table = Table.open(Format.TEXT, out.append('\n'), columns)) {
            for (Consumer<Table> row : rows.subList(0, shown)) {
                row.accept(table);
                table.endRow();
            }
        }
        if (shown < rows.size()) out.line("and " + count(rows.size() - shown, "more row") + "; --top N shows more");
    }

    static void writeWarnings(Regions regions, boolean afterTables, TextBuffer out) {
        List<String> warnings = regions.warnings();
        if (afterTables && !warnings.isEmpty()) out.append('\n');
        for (String warning : warnings) out.line(printable(warning));
        regions.health().writeFaults(out);
    }

    /** Drops the folders from a chain of source places, and cuts what is still too long. */
    private static String fit(String text) {
        return Texts.shorten(text.contains("/") ? text.replaceAll("\\S*/(?=[^/\\s]+:\\d)", "") : text, CELL_WIDTH);
    }

    private static void writeData(Regions regions, MarkerTable which, int top, Format format, TextBuffer out) {
        List<Column> columns = new ArrayList<>(which.columns());
        columns.add(Column.text("Kernel"));
        try (Table table = Table.open(format, out, columns)) {
            for (KernelRegions kernel : regions.marked()) {
                List<Consumer<Table>> rows = which.rows(kernel, text -> text);
                for (Consumer<Table> row : rows.subList(0, Math.min(rows.size(), top))) {
                    row.accept(table);
                    table.add(kernel.kernel().name()).endRow();
                }
            }
        }
    }
}
