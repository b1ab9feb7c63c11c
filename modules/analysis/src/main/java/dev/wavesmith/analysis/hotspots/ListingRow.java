package dev.wavesmith.analysis.hotspots;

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

/** A row of a listing with costs, in which each function that ran stands whole under its name. */
public sealed interface ListingRow {
    /** The name of the function whose instructions follow. */
    record Heading(long codeObject, Code.Function function) implements ListingRow {}

    /** An instruction, which need not have run, or the records of one class that have no address. */
    record Entry(Spot spot) implements ListingRow {}

    /** What has no address, then the functions by code object and address. */
    static List<ListingRow> of(List<KernelProfile> kernels) {
        record Loaded(Code code, long id) {}
        Map<Loaded, TreeMap<Long, Spot.Instruction>> ran = new LinkedHashMap<>();
        Map<String, Spot.Unresolved> unresolved = new TreeMap<>();
        for (KernelProfile kernel : kernels) {
            for (Spot spot : kernel.spots()) {
                switch (spot) {
                    case Spot.Instruction at ->
                        ran.computeIfAbsent(new Loaded(at.code(), at.codeObject()), _ -> new TreeMap<>())
                                .merge(at.line().address(), at, ListingRow::sum);
                    case Spot.Unresolved lost -> unresolved.merge(lost.text(), lost, ListingRow::sum);
                }
            }
        }
        List<ListingRow> rows = new ArrayList<>();
        for (Spot spot : unresolved.values()) rows.add(new Entry(spot));
        List<Map.Entry<Loaded, TreeMap<Long, Spot.Instruction>>> byId = new ArrayList<>(ran.entrySet());
        byId.sort(Comparator.comparingLong(entry -> entry.getKey().id));
        for (var entry : byId) list(entry.getKey().code, entry.getKey().id, entry.getValue(), rows);
        return rows;
    }

    private static void list(Code code, long id, NavigableMap<Long, Spot.Instruction> ran, List<ListingRow> rows) {
        while (!ran.isEmpty()) {
            Optional<Code.Function> function = code.functionAt(ran.firstKey());
            Map<Long, Spot.Instruction> spots = new TreeMap<>();
            if (function.isPresent()) {
                rows.add(new Heading(id, function.get()));
                for (CodeLine line : code.lines(function.get()))
                    spots.put(line.address(), new Spot.Instruction(code, id, line, Cost.NONE));
            }
            // Data among the code may put a plain listing out of step with what ran.
            Map<Long, Spot.Instruction> inside =
                    ran.headMap(function.map(Code.Function::end).orElse(ran.firstKey() + 1));
            spots.putAll(inside);
            inside.clear();
            for (Spot spot : spots.values()) rows.add(new Entry(spot));
        }
    }

    private static Spot.Instruction sum(Spot.Instruction one, Spot.Instruction other) {
        return new Spot.Instruction(
                one.code(), one.codeObject(), one.line(), one.cost().plus(other.cost()));
    }

    private static Spot.Unresolved sum(Spot.Unresolved one, Spot.Unresolved other) {
        return new Spot.Unresolved(one.category(), one.isDrain(), one.cost().plus(other.cost()));
    }
}
