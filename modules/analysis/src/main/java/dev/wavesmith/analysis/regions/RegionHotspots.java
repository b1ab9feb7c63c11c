package dev.wavesmith.analysis.regions;

import dev.wavesmith.analysis.hotspots.Group;
import dev.wavesmith.analysis.hotspots.HotspotTables;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Writes hotspots by the innermost region that each traced instruction ran in. */
public final class RegionHotspots {
    private static final int TEXT_WIDTH = 52;

    private RegionHotspots() {}

    /** Text holds the warnings too. */
    public static void write(Regions regions, OptionalInt top, Format format, TextBuffer out) {
        if (format == Format.TEXT) writeText(regions, top, out);
        else writeData(regions, top.orElse(Integer.MAX_VALUE), format, out);
    }

    private static void writeText(Regions regions, OptionalInt top, TextBuffer out) {
        List<Column> columns =
                columns(Column.number("Share"), Column.text("Region"), Column.text("Costliest instruction"));
        boolean written = false;
        for (KernelRegions kernel : regions.kernels()) {
            List<Group> groups = new RegionCosts(kernel).groups();
            if (groups.isEmpty()) continue;
            if (written) out.append('\n');
            written = true;
            long cycles = groups.stream()
                    .mapToLong(group -> group.cost().latency() + group.cost().idle())
                    .sum();
            List<Consumer<Table>> rows = new ArrayList<>();
            for (Group group : groups) rows.add(table -> addTextRow(table, group, cycles));
            MarkerReport.writeTitle(regions, kernel, out);
            MarkerReport.writeText(columns, rows, top, out);
        }
        MarkerReport.writeWarnings(regions, written, out);
    }

    private static void addTextRow(Table table, Group group, long cycles) {
        Spot costliest = group.spots().getFirst();
        HotspotTables.addCost(table.add(Texts.percent(group.cost().latency(), cycles)), group.cost());
        table.add(Texts.shorten(group.name(), TEXT_WIDTH)).add(Texts.shorten(costliest.text(), TEXT_WIDTH));
    }

    private static void writeData(Regions regions, int top, Format format, TextBuffer out) {
        try (Table table = Table.open(format, out, columns(Column.text("Region"), Column.text("Kernel")))) {
            for (KernelRegions kernel : regions.kernels()) {
                new RegionCosts(kernel)
                        .groups().stream()
                                .limit(top)
                                .forEach(group -> HotspotTables.addCost(table.add(group.name()), group.cost())
                                        .add(kernel.kernel().name())
                                        .endRow());
            }
        }
    }

    private static List<Column> columns(Column first, Column... last) {
        List<Column> columns = new ArrayList<>(List.of(first));
        columns.addAll(HotspotTables.COSTS);
        columns.addAll(List.of(last));
        return columns;
    }
}
