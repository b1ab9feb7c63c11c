package dev.wavesmith.analysis.predict;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Accuracy;
import dev.wavesmith.timing.model.Limit;
import dev.wavesmith.timing.model.Tally;
import dev.wavesmith.timing.predict.Estimate;
import dev.wavesmith.timing.predict.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Writes forecasts. Text says above and below a kernel's table what the other formats repeat in each row. */
public final class ForecastReport {
    /** What a row stands for. */
    public enum By {
        LOOP,
        INSTRUCTION
    }

    private static final int LOOPS_ON_A_SCREEN = 20;
    private static final int NAME_WIDTH = 100;
    private static final int LABEL_WIDTH = 32;
    private static final List<Column> OF_LOOPS = List.of(
            Column.text("region"),
            Column.number("line"),
            Column.number("depth"),
            Column.number("trips"),
            Column.number("instructions"),
            Column.number("cycles"),
            Column.number("simd_cycles"),
            Column.number("matrix_percent"),
            Column.text("limited_by"),
            Column.number("limit_percent"));
    private static final List<Column> OF_INSTRUCTIONS = List.of(
            Column.text("region"),
            Column.number("line"),
            Column.number("cycles"),
            Column.number("stall"),
            Column.text("stalled_by"),
            Column.text("instruction"));
    private static final List<Column> OF_KERNELS = List.of(
            Column.text("kernel"),
            Column.text("target"),
            Column.number("waves"),
            Column.number("median_error_percent"),
            Column.number("worst_error_percent"));

    /** An instruction's mean cycles each time that it ran. */
    private record Line(int index, double cycles, double stall, Limit cause) {}

    private final By by;
    private final int most;
    private final Format format;

    /** @param top how many of each kernel's costliest rows to write, if the user said */
    public ForecastReport(By by, OptionalInt top, Format format) {
        this.by = by;
        this.most = top.orElse(by == By.LOOP && format == Format.TEXT ? LOOPS_ON_A_SCREEN : Integer.MAX_VALUE);
        this.format = format;
    }

    public void write(List<Forecast> forecasts, TextBuffer out) {
        List<Column> columns = new ArrayList<>(by == By.LOOP ? OF_LOOPS : OF_INSTRUCTIONS);
        if (format != Format.TEXT) {
            columns.addAll(OF_KERNELS);
            try (Table table = Table.open(format, out, columns)) {
                for (Forecast forecast : forecasts) addRows(forecast, table);
            }
            return;
        }
        for (int i = 0; i < forecasts.size(); i++) {
            Forecast forecast = forecasts.get(i);
            out.append(i == 0 ? "" : "\n").line(heading(forecast)).append('\n');
            try (Table table = Table.open(format, out, columns)) {
                addRows(forecast, table);
            }
            out.append('\n');
            notes(forecast).forEach(out::line);
        }
    }

    private void addRows(Forecast forecast, Table table) {
        Optional<Accuracy> accuracy = forecast.accuracy();
        Runnable endRow = () -> {
            if (format != Format.TEXT) {
                table.add(forecast.kernel().name())
                        .add(forecast.kernel().target().toString());
                table.add(forecast.profile().launch().waves());
                table.add(accuracy.map(Accuracy::median).orElse(Double.NaN), 1);
                table.add(accuracy.map(Accuracy::worst).orElse(Double.NaN), 1);
            }
            table.endRow();
        };
        ControlFlow flow = forecast.kernel().flow();
        if (by == By.LOOP) {
            for (Estimate estimate : forecast.estimates(most)) {
                addEstimate(flow, estimate, table);
                endRow.run();
            }
            return;
        }
        for (Line line : lines(forecast)) {
            Instruction instruction = flow.code()[line.index];
            table.add(region(flow, flow.loops().innermost(flow.blockOf(line.index))))
                    .add(instruction.line());
            table.add(line.cycles, 1).add(line.stall, 1).add(line.cause == Limit.ISSUE ? "" : line.cause.label());
            table.add(instruction.toString());
            endRow.run();
        }
    }

    /** Generators end long labels with what tells them apart. */
    private String region(ControlFlow flow, @Nullable Loop loop) {
        String name = Estimate.name(flow, loop);
        return format != Format.TEXT || name.length() <= LABEL_WIDTH
                ? name
                : "..." + name.substring(name.length() - LABEL_WIDTH);
    }

    private void addEstimate(ControlFlow flow, Estimate estimate, Table table) {
        Loop loop = estimate.loop();
        table.add(region(flow, loop)).add(flow.code()[flow.start(Forecast.firstBlock(estimate))].line());
        table.add(loop == null ? 0 : loop.depth()).add(estimate.trips(), 1).add(estimate.instructions(), 0);
        table.add(estimate.cycles(), 0).add(estimate.simdCycles(), 1).add(100 * estimate.matrixEfficiency(), 1);
        table.add(estimate.limit().label()).add(100 * estimate.limitShare(), 0);
    }

    private List<Line> lines(Forecast forecast) {
        ControlFlow flow = forecast.kernel().flow();
        List<Line> lines = new ArrayList<>();
        for (int block = 0; block < flow.blockCount(); block++) {
            Run run = forecast.prediction().runOf(flow.loops().innermost(block));
            if (run.laps().visits(block) == 0) continue;
            Tally tally = run.tally();
            for (int at = flow.start(block); at < flow.end(block); at++) {
                double stall = (double) tally.stall(at) / tally.issues(at);
                double own = (double) tally.cycles(at, Limit.ISSUE) / tally.issues(at);
                lines.add(new Line(at, stall + own, stall, run.cause(at)));
            }
        }
        return lines.stream()
                .sorted(Comparator.comparingDouble(Line::cycles).reversed())
                .limit(most)
                .sorted(Comparator.comparingInt(Line::index))
                .toList();
    }

    private static String heading(Forecast forecast) {
        Kernel kernel = forecast.kernel();
        String basis = switch (forecast.profile().given()) {
            case TRACE -> ", with paths and latencies from the trace";
            case WAVES -> "";
            case NOTHING -> kernel.descriptor().isEmpty() ? ", since it has no descriptor" : ", as many as fit";
        };
        return Texts.printable(Texts.shorten(kernel.name(), NAME_WIDTH)) + " on " + kernel.target() + ", predicted for "
                + Texts.count(forecast.profile().launch().waves(), "wave") + " a SIMD" + basis;
    }

    private List<String> notes(Forecast forecast) {
        List<String> notes = new ArrayList<>();
        int loops = forecast.prediction().loops().size();
        if (by == By.LOOP && loops > most)
            notes.add("Not shown: " + Texts.count(loops - most, "cheaper loop") + " (--top 0).");
        if (by == By.LOOP && loops > 0 && forecast.profile().routes().isEmpty()) {
            notes.add("The whole wave passes each loop once, as does an outer loop its inner ones.");
        }
        if (hasCycleWithoutHeader(forecast.kernel().flow())) {
            notes.add("A loop that can be entered at several places has no row of its own.");
        }
        Instruction[] code = forecast.kernel().flow().code();
        long calls = Arrays.stream(code)
                .filter(instruction -> instruction.is(Kind.CALL))
                .count();
        if (calls > 0) notes.add("Left out: the time in called code, at " + Texts.count(calls, "call") + ".");
        long unknown = Arrays.stream(code).filter(Instruction::isOpaque).count();
        if (unknown > 0)
            notes.add("Not understood, and given one turn each: " + Texts.count(unknown, "instruction") + ".");
        notes.add(
                Accuracy.describe(forecast.kernel().target(), forecast.profile().given()));
        return notes;
    }

    private static boolean hasCycleWithoutHeader(ControlFlow flow) {
        Graph graph = flow.graph();
        for (int block : graph.reversePostOrder()) {
            for (int next : graph.successors(block)) {
                Loop loop = flow.loops().innermost(next);
                boolean isBackEdge = loop != null && loop.header() == next && loop.contains(block);
                if (graph.rank(next) <= graph.rank(block) && !isBackEdge) return true;
            }
        }
        return false;
    }
}
