package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.llvmir.Metadata;
import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.llvmir.profile.ProfileSummary.Count;
import dev.wavesmith.llvmir.profile.ProfileSummary.Format;
import dev.wavesmith.llvmir.profile.ProfileSummary.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;

/** Walks the pairs of a summary in order, and stops at the first that LLVM would not accept. */
final class IrSummaryReader {
    private static final int FEWEST_ENTRIES = 8;
    private static final Set<String> RATIO_TYPES = Set.of("double", "float");

    private final Metadata summary;
    private final List<Metadata> entries;
    private final Diagnostics diagnostics;
    private int next;

    private record Pair(Metadata node, String key, Metadata value) {}

    IrSummaryReader(Metadata summary, Diagnostics diagnostics) {
        this.summary = summary;
        this.entries = summary.elements();
        this.diagnostics = diagnostics;
    }

    ProfileSummary read() {
        if (!summary.isTuple()) throw fault("the value of 'ProfileSummary' must be a tuple", summary);
        if (entries.size() < FEWEST_ENTRIES) {
            throw fault("'ProfileSummary' needs at least 8 entries, but has " + entries.size(), summary);
        }
        Pair formatPair = take(IrSummary.FORMAT);
        Format format = formatPair
                .value
                .string()
                .flatMap(Format::named)
                .orElseThrow(() ->
                        fault("the format must be 'SampleProfile', 'InstrProf' or 'CSInstrProf'", formatPair.node));
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        for (Count count : Count.values()) counts.put(count, integer(take(count.key)));
        OptionalLong isPartial = isNext(IrSummary.IS_PARTIAL)
                ? OptionalLong.of(integer(take(IrSummary.IS_PARTIAL)))
                : OptionalLong.empty();
        OptionalDouble ratio = isNext(IrSummary.PARTIAL_RATIO)
                ? OptionalDouble.of(ratio(take(IrSummary.PARTIAL_RATIO)))
                : OptionalDouble.empty();
        List<Row> rows = rows(take(IrSummary.DETAILED));
        if (next < entries.size()) {
            Metadata extra = entries.get(next);
            diagnostics.warn(extra.place() + ": ignored what follows 'DetailedSummary': " + extra);
        }
        return new ProfileSummary(format, counts, isPartial, ratio, rows);
    }

    /** Whether an optional pair comes next. */
    private boolean isNext(String key) {
        Pair pair = peek();
        if (pair.key.equals(key) && next == entries.size() - 1) {
            throw fault("the last entry is '" + key + "', but must be 'DetailedSummary'", pair.node);
        }
        return pair.key.equals(key);
    }

    private Pair take(String key) {
        Pair pair = peek();
        if (!pair.key.equals(key)) throw fault("expected the key '" + key + "'", pair.node);
        next++;
        return pair;
    }

    private Pair peek() {
        Metadata node = entries.get(next);
        List<Metadata> parts = node.elements();
        if (parts.size() != 2) throw fault("an entry must be a 2-element tuple of key and value", node);
        return new Pair(node, parts.getFirst().string().orElse(""), parts.getLast());
    }

    private static long integer(Pair pair) {
        return integer(pair.value).orElseThrow(() -> fault("'" + pair.key + "' must be an integer", pair.node));
    }

    private static OptionalLong integer(Metadata value) {
        return value.constant().map(Operand::integer).orElse(OptionalLong.empty());
    }

    private static double ratio(Pair pair) {
        return pair.value
                .constant()
                .filter(constant -> RATIO_TYPES.contains(constant.type()))
                .map(constant -> Ratios.parse(constant.value()))
                .orElse(OptionalDouble.empty())
                .orElseThrow(() -> fault("'" + pair.key + "' must be a double", pair.node));
    }

    private static List<Row> rows(Pair pair) {
        if (!pair.value.isTuple()) throw fault("the value of 'DetailedSummary' must be a tuple", pair.node);
        List<Row> rows = new ArrayList<>();
        for (Metadata row : pair.value.elements()) {
            List<Metadata> cells = row.elements();
            if (cells.size() != 3) throw fault("a row of 'DetailedSummary' must have 3 operands", row);
            rows.add(new Row(cell(row, cells.get(0)), cell(row, cells.get(1)), cell(row, cells.get(2))));
        }
        return rows;
    }

    private static long cell(Metadata row, Metadata cell) {
        return integer(cell).orElseThrow(() -> fault("a row of 'DetailedSummary' must hold only integers", row));
    }

    private static SummaryFault fault(String cause, Metadata offender) {
        return new SummaryFault(offender.place(), cause, offender);
    }
}
