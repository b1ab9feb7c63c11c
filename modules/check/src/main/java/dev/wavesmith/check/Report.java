package dev.wavesmith.check;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The findings of many kernels, as a compiler would print them or as a table. It keeps no kernel alive. */
public final class Report {
    private static final List<Column> COLUMNS = List.of(
            Column.text("file"),
            Column.number("line"),
            Column.text("kernel"),
            Column.text("severity"),
            Column.text("rule"),
            Column.text("message"),
            Column.text("instruction"),
            Column.text("producer_file"),
            Column.number("producer_line"),
            Column.text("producer"),
            Column.text("mend"),
            Column.text("expanded_from"));
    private static final String INDENT = "    ";

    /** @param expandedFrom where the macro call, repeat or include that led here is; empty if there is none */
    private record Place(String file, int line, String text, String expandedFrom) {
        static Place of(Instruction instruction) {
            Statement call = instruction.expandedFrom();
            return new Place(
                    instruction.file(),
                    instruction.line(),
                    instruction.toString(),
                    call == null ? "" : call.location());
        }
    }

    private record Row(
            String kernel,
            Severity severity,
            String rule,
            String message,
            Place place,
            @Nullable Place producer,
            String mend) {}

    private final List<Row> rows = new ArrayList<>();
    private int kernels;
    private long instructions;

    public static Report of(Kernel kernel, List<Finding> findings) {
        Report report = new Report();
        report.kernels = 1;
        report.instructions = kernel.flow().code().length;
        for (Finding finding : findings) {
            Place producer = finding.producer() == null ? null : Place.of(finding.producer());
            StringJoiner mend = new StringJoiner("; ");
            for (Instruction instruction : finding.mend()) mend.add(instruction.toString());
            report.rows.add(new Row(
                    kernel.name(),
                    finding.severity(),
                    finding.rule(),
                    finding.message(),
                    Place.of(finding.instruction()),
                    producer,
                    mend.toString()));
        }
        return report;
    }

    public void add(Report other) {
        rows.addAll(other.rows);
        kernels += other.kernels;
        instructions += other.instructions;
    }

    public long instructions() {
        return instructions;
    }

    public long count(Severity severity) {
        return rows.stream().filter(row -> row.severity() == severity).count();
    }

    /** Writes at most {@code most} findings, the worst kinds first and otherwise in the order of the code. */
    public void write(Format format, int most, TextBuffer out) {
        List<Row> shown = new ArrayList<>(most < rows.size() ? sample(most) : rows);
        shown.sort((one, other) -> one.severity().compareTo(other.severity()));
        if (format == Format.TEXT) {
            for (Row row : shown) writeText(row, out);
            writeSummary(shown.size(), out);
            return;
        }
        try (Table table = Table.open(format, out, COLUMNS)) {
            for (Row row : shown) writeRow(row, table);
        }
    }

    /** Takes from each rule in turn, so that a thousand findings of one kind do not hide one of another. */
    private List<Row> sample(int most) {
        Map<String, Integer> seen = new HashMap<>();
        long[] ranks = new long[rows.size()];
        for (int i = 0; i < ranks.length; i++) {
            Row row = rows.get(i);
            long turn = seen.merge(row.rule(), 1, Integer::sum);
            ranks[i] = (row.severity().ordinal() * (ranks.length + 1L) + turn) * ranks.length + i;
        }
        Arrays.sort(ranks);
        return Arrays.stream(ranks, 0, most)
                .mapToInt(rank -> (int) (rank % ranks.length))
                .sorted()
                .mapToObj(rows::get)
                .toList();
    }

    private static void writeText(Row row, TextBuffer out) {
        writePlace(row.place(), name(row.severity()) + ": " + row.message() + " [" + row.rule() + "]", out);
        if (row.producer() != null) writePlace(row.producer(), "note: the earlier instruction", out);
        if (row.severity() == Severity.REMARK) {
            out.line(row.mend().isEmpty() ? "  mend: delete it" : "  mend: replace it with `" + row.mend() + "`");
        } else if (!row.mend().isEmpty()) {
            out.line("  mend: insert `" + row.mend() + "` before line "
                    + row.place().line());
        }
    }

    private static void writePlace(Place place, String what, TextBuffer out) {
        out.line(Texts.printable(place.file() + ":" + place.line() + ": " + what));
        String origin = place.expandedFrom().isEmpty() ? "" : "    ; expanded from " + place.expandedFrom();
        out.append(INDENT).line(Texts.printable(place.text() + origin));
    }

    private void writeSummary(int shown, TextBuffer out) {
        if (shown < rows.size()) {
            Map<String, Integer> byRule = new TreeMap<>();
            for (Row row : rows) byRule.merge(name(row.severity()) + " " + row.rule(), 1, Integer::sum);
            out.line("\n" + Texts.grouped(rows.size() - shown) + " more; --top 0 shows all. In all:");
            byRule.forEach((rule, count) ->
                    out.spaces(10 - Texts.grouped(count).length()).line(Texts.grouped(count) + "  " + rule));
        }
        if (!rows.isEmpty()) out.append('\n');
        out.line(Texts.count(kernels, "kernel") + ", " + Texts.count(instructions, "instruction") + ": "
                + Texts.count(count(Severity.ERROR), "error") + ", "
                + Texts.grouped(count(Severity.UNPROVEN)) + " unproven, "
                + Texts.count(count(Severity.REMARK), "remark"));
    }

    private static void writeRow(Row row, Table table) {
        Place place = row.place();
        table.add(place.file()).add(place.line()).add(row.kernel()).add(name(row.severity()));
        table.add(row.rule()).add(row.message()).add(place.text());
        Place producer = row.producer();
        if (producer == null) table.addEmpty().addEmpty().addEmpty();
        else table.add(producer.file()).add(producer.line()).add(producer.text());
        table.add(row.mend());
        (place.expandedFrom().isEmpty() ? table.addEmpty() : table.add(place.expandedFrom())).endRow();
    }

    private static String name(Severity severity) {
        return severity.name().toLowerCase(Locale.ROOT);
    }
}
