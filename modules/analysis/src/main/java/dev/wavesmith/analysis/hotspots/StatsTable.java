package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.code.CodeLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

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

    private record Loaded(Code code, long id) {}

    private StatsTable() {}

    public static void write(List<KernelProfile> kernels, TextBuffer out) {
        Map<Loaded, TreeMap<Long, Spot.Instruction>> ran = new LinkedHashMap<>();
        Map<String, Cost> unresolved = new TreeMap<>();
        for (KernelProfile kernel : kernels) {
            for (Spot spot : kernel.spots()) {
                if (spot instanceof Spot.Instruction instruction) {
                    ran.computeIfAbsent(new Loaded(instruction.code(), instruction.codeObject()), _ -> new TreeMap<>())
                            .merge(instruction.line().address(), instruction, StatsTable::sum);
                } else {
                    unresolved.merge(spot.text(), spot.cost(), Cost::plus);
                }
            }
        }
        List<Map.Entry<Loaded, TreeMap<Long, Spot.Instruction>>> byId = new ArrayList<>(ran.entrySet());
        byId.sort(Comparator.comparingLong(entry -> entry.getKey().id));
        try (Table table = Table.quotedCsv(out, COLUMNS)) {
            unresolved.forEach((text, cost) -> row(table, 0, 0, text, cost, ""));
            for (var entry : byId) write(table, entry.getKey(), entry.getValue());
        }
    }

    private static Spot.Instruction sum(Spot.Instruction one, Spot.Instruction other) {
        return new Spot.Instruction(
                one.code(), one.codeObject(), one.line(), one.cost().plus(other.cost()));
    }

    private static void write(Table table, Loaded object, NavigableMap<Long, Spot.Instruction> ran) {
        while (!ran.isEmpty()) {
            Optional<Code.Function> found = object.code.functionAt(ran.firstKey());
            long end = found.map(Code.Function::end).orElse(ran.firstKey() + 1);
            Map<Long, CodeLine> lines = new TreeMap<>();
            found.ifPresent(function -> {
                row(
                        table,
                        object.id,
                        function.start(),
                        "; " + function.symbol(),
                        Cost.NONE,
                        function.name().equals(function.symbol()) ? "" : function.name());
                for (CodeLine line : object.code.lines(function)) lines.put(line.address(), line);
            });
            // Data among the code may put a plain listing out of step with what ran.
            for (Spot.Instruction spot : ran.headMap(end).values())
                lines.put(spot.line().address(), spot.line());
            for (CodeLine line : lines.values()) {
                Spot.Instruction spot = ran.remove(line.address());
                String source = Grouping.source(object.code.inlineStack(line.address()));
                row(table, object.id, line.address(), line.text(), spot == null ? Cost.NONE : spot.cost(), source);
            }
        }
    }

    private static void row(Table table, long codeObject, long vaddr, String text, Cost cost, String source) {
        HotspotTables.addCost(table.addUnsigned(codeObject).add(vaddr).add(text), cost)
                .add(source)
                .endRow();
    }
}
