package dev.wavesmith.analysis.info;

import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.shorten;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Decoded;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Results;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.TokenType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A capture's dispatches, engines and tokens, and the verdict on it. */
public final class CaptureInfo {
    private static final int MOST_ROWS = 12;
    private static final int LINE_WIDTH = 110;
    private static final int NAME_WIDTH = 60;
    private static final List<Column> COUNTS = List.of(
            Column.number("bytes"),
            Column.number("cycles"),
            Column.number("launched"),
            Column.number("waves"),
            Column.number("instructions"),
            Column.number("unresolved"));

    private final Results<Contents> results;
    private final Health health;

    public CaptureInfo(Capture capture, int threads) {
        results = capture.decode(threads, Contents::new);
        health = results.health();
    }

    public Health health() {
        return health;
    }

    /** As data there is a row for each trace, and one for each file that is none. */
    public void write(Format format, TextBuffer out) {
        if (format == Format.TEXT) writeText(out);
        else writeTraces(format, out);
    }

    private void writeText(TextBuffer out) {
        List<Dispatch> dispatches = results.dispatches();
        out.line(count(dispatches.size(), "dispatch") + " in "
                + count(results.traces().size(), "trace") + "\n");
        List<Column> columns = columns(
                List.of(Column.number("dispatch"), Column.text("target"), Column.number("engines")),
                "verdict",
                "kernel");
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            for (Dispatch dispatch : dispatches.subList(0, Math.min(dispatches.size(), MOST_ROWS))) {
                List<Decoded<Contents>> traces = results.traces(dispatch);
                table.add(dispatch.number()).add(target(dispatch, traces)).add(traces.size());
                for (long value : counts(traces)) table.add(grouped(value));
                table.add(results.health(dispatch).verdict());
                table.add(shorten(names(dispatch, traces, kernel -> KernelFilter.shortName(kernel.name())), NAME_WIDTH))
                        .endRow();
            }
        }
        if (dispatches.size() > MOST_ROWS)
            out.line("and " + (dispatches.size() - MOST_ROWS) + " more; --format csv lists them all");
        if (dispatches.size() == 1 && results.traces().size() > 1) writeEngines(out);
        writeTokens(out);
        out.line("\nVerdict: " + health.verdict());
        health.writeFaults(out);
    }

    private void writeEngines(TextBuffer out) {
        List<Decoded<Contents>> traces = new ArrayList<>(results.traces());
        int all = traces.size();
        if (all > MOST_ROWS) traces.removeIf(decoded -> decoded.report().get(Count.WAVES) == 0);
        traces = traces.subList(0, Math.min(traces.size(), MOST_ROWS));
        out.append('\n');
        try (Table table = Table.open(Format.TEXT, out, columns(List.of(Column.number("se"))))) {
            for (Decoded<Contents> decoded : traces) {
                table.add(decoded.trace().engine());
                for (long value : counts(List.of(decoded))) table.add(grouped(value));
                table.endRow();
            }
        }
        if (traces.size() < all) out.line("and " + (all - traces.size()) + " more; --format csv lists them all");
    }

    private void writeTokens(TextBuffer out) {
        List<Map.Entry<TokenType, Long>> counts = new ArrayList<>(tokens().entrySet());
        if (counts.isEmpty()) return;
        counts.sort(Map.Entry.<TokenType, Long>comparingByValue().reversed());
        StringBuilder line = new StringBuilder("Tokens:");
        out.append('\n');
        for (int i = 0; i < counts.size(); i++) {
            String item = " " + counts.get(i).getKey() + " "
                    + grouped(counts.get(i).getValue()) + (i + 1 < counts.size() ? "," : "");
            if (line.length() + item.length() > LINE_WIDTH) {
                out.line(line.toString());
                line = new StringBuilder(" ");
            }
            line.append(item);
        }
        out.line(line.toString());
    }

    private void writeTraces(Format format, TextBuffer out) {
        List<Column> columns = columns(
                List.of(Column.number("dispatch"), Column.number("se"), Column.text("file"), Column.text("target")),
                "verdict",
                "kernel",
                "faults",
                "mend");
        Set<TokenType> types = tokens().keySet();
        for (TokenType type : types) columns.add(Column.number(type.name()));
        try (Table table = Table.open(format, out, columns)) {
            for (Dispatch dispatch : results.dispatches()) {
                Health all = results.health(dispatch);
                for (Decoded<Contents> decoded : results.traces(dispatch)) {
                    List<Decoded<Contents>> one = List.of(decoded);
                    table.add(dispatch.number())
                            .add(decoded.trace().engine())
                            .add(decoded.trace().name())
                            .add(target(dispatch, one));
                    for (long value : counts(one)) table.add(value);
                    addFaults(
                            table, all.concerning(decoded.trace(), dispatch), names(dispatch, one, TracedKernel::name));
                    for (TokenType type : types) table.add(decoded.sink().tokens.getOrDefault(type, 0L));
                    table.endRow();
                }
                for (Finding unreadable : dispatch.unreadable()) {
                    table.add(dispatch.number()).addEmpty().add(unreadable.where());
                    for (int i = 0; i < 1 + COUNTS.size(); i++) table.addEmpty();
                    addFaults(table, new Health(List.of(unreadable)), "");
                    for (int i = 0; i < types.size(); i++) table.addEmpty();
                    table.endRow();
                }
            }
        }
    }

    private static void addFaults(Table table, Health health, String kernels) {
        List<String> faults = health.findings().stream().map(Finding::what).toList();
        List<String> commands = health.findings().stream()
                .map(Finding::command)
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        table.add(health.verdict()).add(kernels).add(String.join("; ", faults)).add(String.join("; ", commands));
    }

    private static List<Column> columns(List<Column> first, String... last) {
        List<Column> columns = new ArrayList<>(first);
        columns.addAll(COUNTS);
        for (String name : last) columns.add(Column.text(name));
        return columns;
    }

    /** The values of {@link #COUNTS}. Engines run at the same time, so their cycles do not add up. */
    private static long[] counts(List<Decoded<Contents>> traces) {
        long[] values = new long[COUNTS.size()];
        for (Decoded<Contents> decoded : traces) {
            values[0] += decoded.trace().bytes();
            values[1] = Math.max(values[1], decoded.report().get(Count.CYCLES));
            values[2] += decoded.report().get(Count.LAUNCHED_WAVES);
            values[3] += decoded.report().get(Count.WAVES);
            values[4] += decoded.report().get(Count.RECORDS);
            values[5] +=
                    decoded.report().get(Count.RECORDS_LOST) + decoded.report().get(Count.RECORDS_WITHOUT_CODE);
        }
        return values;
    }

    private Map<TokenType, Long> tokens() {
        Map<TokenType, Long> all = new EnumMap<>(TokenType.class);
        for (Contents contents : results.sinks())
            contents.tokens.forEach((type, count) -> all.merge(type, count, Long::sum));
        return all;
    }

    private static Set<TracedKernel> kernels(Dispatch dispatch, List<Decoded<Contents>> traces) {
        Set<TracedKernel> traced = new LinkedHashSet<>();
        Set<TracedKernel> launched = new LinkedHashSet<>();
        for (Decoded<Contents> decoded : traces) {
            decoded.sink().kernels.forEach((entry, kernel) -> {
                if (kernel != null) traced.add(kernel);
                else launched.add(dispatch.code().kernelAt(entry));
            });
        }
        return traced.isEmpty() ? launched : traced;
    }

    private static String names(
            Dispatch dispatch, List<Decoded<Contents>> traces, Function<TracedKernel, String> name) {
        return String.join(
                ", ", kernels(dispatch, traces).stream().map(name).distinct().toList());
    }

    private static String target(Dispatch dispatch, List<Decoded<Contents>> traces) {
        return kernels(dispatch, traces).stream()
                .flatMap(kernel -> Code.of(kernel).flatMap(Code::target).stream())
                .map(String::valueOf)
                .findFirst()
                .orElse(
                        traces.isEmpty()
                                ? ""
                                : traces.getFirst().trace().family().toString());
    }
}
