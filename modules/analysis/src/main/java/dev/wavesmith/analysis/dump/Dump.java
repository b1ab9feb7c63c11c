package dev.wavesmith.analysis.dump;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.TeeSink;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Layout;
import dev.wavesmith.sqtt.token.TokenReader;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes one kind of record of a whole capture, trace after trace. */
public final class Dump {
    private Dump() {}

    /** With several dispatches, a last column says which a row is from. {@code filter} chooses among the waves. */
    public static Health write(
            DumpKind kind, Capture capture, KernelFilter filter, int threads, Format format, TextBuffer out) {
        List<Column> columns = kind.columns();
        boolean namesDispatch = capture.dispatches().size() > 1;
        if (namesDispatch) columns.add(Column.number("dispatch"));
        try (Table table = Table.open(format, out, columns)) {
            Rows rows = new Rows(table, namesDispatch ? Rows.Shape.DISPATCH_LAST : Rows.Shape.PLAIN);
            if (kind == DumpKind.TOKENS) {
                for (Trace trace : capture.traces()) tokens(rows.of(trace), trace);
            }
            Health health = capture.decodeInOrder(threads, trace -> new RecordRows(kind, rows.of(trace), filter))
                    .health();
            filter.requireMatch();
            return health;
        }
    }

    /**
     * Adds rows that mean the same in any order, with {@link DumpKind#relationColumns}, to a table for each kind. Not for
     * tokens.
     */
    public static Health writeRelations(Map<DumpKind, ? extends Table> tables, Capture capture, int threads) {
        Map<DumpKind, Rows> rows = new EnumMap<>(DumpKind.class);
        tables.forEach((kind, table) -> rows.put(kind, new Rows(table, Rows.Shape.RELATION)));
        Function<Trace, TraceSink> sinks = trace -> {
            List<TraceSink> each = new ArrayList<>();
            rows.forEach((kind, of) -> each.add(new RecordRows(kind, of.of(trace), _ -> true)));
            return new TeeSink(each);
        };
        return capture.decodeInOrder(threads, sinks).health();
    }

    private static void tokens(Rows rows, Trace trace) {
        MemorySegment raw = trace.raw()
                .orElseThrow(() ->
                        new InputException(trace.name() + ": a decoded folder has no tokens; name the .att files"));
        TokenReader tokens = new TokenReader(raw);
        Map<Layout, List<Field>> fields = new HashMap<>();
        StringBuilder text = new StringBuilder();
        do {
            text.setLength(0);
            for (Field field : fields.computeIfAbsent(tokens.layout(), Layout::fields)) {
                if (!text.isEmpty()) text.append(' ');
                text.append(field.label()).append('=');
                if (field.isBitPattern()) text.append("0x").append(Long.toHexString(tokens.get(field)));
                else text.append(tokens.get(field));
            }
            rows.end(rows.ofEngine()
                    .add(tokens.bitOffset())
                    .add(tokens.time())
                    .add(tokens.type().name())
                    .add(text.toString()));
        } while (tokens.next());
    }
}
