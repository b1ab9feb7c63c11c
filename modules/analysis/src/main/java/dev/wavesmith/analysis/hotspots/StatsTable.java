package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.code.Code;
import java.util.List;

/** rocprofv3's stats table: each function that ran, whole, after a row with its name. */
public final class StatsTable {
    private static final List<Column> COLUMNS = List.of(
            Column.number("CodeObj"),
            Column.number("Vaddr"),
            Column.text("Instruction"),
            Column.number("Hitcount"),
            Column.number("Latency"),
            Column.number("Stall"),
            Column.number("Idle"),
            Column.text("Source"));

    private StatsTable() {}

    public static void write(List<KernelProfile> kernels, TextBuffer out) {
        try (Table table = Table.quotedCsv(out, COLUMNS)) {
            for (ListingRow listed : ListingRow.of(kernels)) {
                Row row = Row.of(listed);
                HotspotTables.addCost(
                                table.addUnsigned(row.codeObject).add(row.vaddr).add(row.text), row.cost)
                        .add(row.source)
                        .endRow();
            }
        }
    }

    /** A row's cells. */
    public record Row(long codeObject, long vaddr, String text, Cost cost, String source) {
        public static Row of(ListingRow listed) {
            return switch (listed) {
                case ListingRow.Heading(long codeObject, Code.Function function) -> {
                    String name = function.name().equals(function.symbol()) ? "" : function.name();
                    yield new Row(codeObject, function.start(), "; " + function.symbol(), Cost.NONE, name);
                }
                case ListingRow.Entry(Spot.Instruction at) ->
                    new Row(
                            at.codeObject(),
                            at.line().address(),
                            at.text(),
                            at.cost(),
                            Grouping.source(at.inlineStack()));
                case ListingRow.Entry(Spot.Unresolved lost) -> new Row(0, 0, lost.text(), lost.cost(), "");
            };
        }
    }
}
