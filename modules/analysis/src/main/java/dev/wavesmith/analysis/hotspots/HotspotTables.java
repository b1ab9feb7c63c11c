package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Hotspots as data. */
public final class HotspotTables {
    public static final List<Column> COSTS =
            List.of(Column.number("Hitcount"), Column.number("Latency"), Column.number("Stall"), Column.number("Idle"));

    private static final List<Column> KERNELS = List.of(
            Column.text("Kernel"),
            Column.text("Target"),
            Column.number("Dispatches"),
            Column.number("Waves"),
            Column.number("Cycles"),
            Column.number("Issuing"),
            Column.number("Waiting"),
            Column.number("Stalled"),
            Column.number("Idle"),
            Column.number("Draining"));

    private HotspotTables() {}

    /** Writes each kernel's {@code top} groups, or all. All instructions as CSV are rocprofv3's table. */
    public static void write(Hotspots hotspots, Grouping by, OptionalInt top, Format format, TextBuffer out) {
        if (by == Grouping.KERNEL) {
            writeKernels(first(hotspots.kernels(), top), format, out);
        } else if (by == Grouping.INSTRUCTION && format == Format.CSV && top.isEmpty()) {
            StatsTable.write(hotspots.kernels(), out);
        } else {
            try (Table table = Table.open(format, out, columns(by))) {
                for (KernelProfile kernel : hotspots.kernels()) {
                    for (Group group : first(by.groups(kernel), top)) row(table, by, kernel, group);
                }
            }
        }
    }

    static <T> List<T> first(List<T> all, OptionalInt top) {
        return all.subList(0, Math.min(all.size(), top.orElse(all.size())));
    }

    public static Table addCost(Table table, Cost cost) {
        return table.add(cost.hits()).add(cost.latency()).add(cost.stall()).add(cost.idle());
    }

    private static List<Column> columns(Grouping by) {
        List<Column> columns = new ArrayList<>();
        if (by == Grouping.INSTRUCTION) columns.addAll(List.of(Column.number("CodeObj"), Column.number("Vaddr")));
        columns.add(Column.text(by.column()));
        columns.addAll(COSTS);
        if (by == Grouping.INSTRUCTION) columns.add(Column.text("Source"));
        columns.add(Column.text("Kernel"));
        return columns;
    }

    private static void row(Table table, Grouping by, KernelProfile kernel, Group group) {
        Spot spot = group.spots().getFirst();
        if (by == Grouping.INSTRUCTION) {
            if (spot instanceof Spot.Instruction at)
                table.addUnsigned(at.codeObject()).add(at.line().address());
            else table.add(0).add(0);
        }
        addCost(table.add(group.name()), group.cost());
        if (by == Grouping.INSTRUCTION) table.add(Grouping.source(spot.inlineStack()));
        table.add(kernel.name()).endRow();
    }

    private static void writeKernels(List<KernelProfile> kernels, Format format, TextBuffer out) {
        try (Table table = Table.open(format, out, KERNELS)) {
            for (KernelProfile kernel : kernels) {
                Budget budget = kernel.budget();
                table.add(kernel.name())
                        .add(kernel.target())
                        .add(kernel.dispatches().size())
                        .add(kernel.waves());
                table.add(budget.total())
                        .add(budget.issuing())
                        .add(budget.waiting())
                        .add(budget.stalled());
                table.add(budget.idle()).add(budget.draining()).endRow();
            }
        }
    }
}
