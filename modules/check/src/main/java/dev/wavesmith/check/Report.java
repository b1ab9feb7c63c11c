package dev.wavesmith.check;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.check.Finding.Basis;
import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.Comparator;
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
            Column.text("expanded_from"),
            Column.text("basis"));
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

    private record Kind(Severity severity, String rule, Basis basis) {
        /** Lower is likelier to be real. A wait that is missing fails whenever memory is slow enough. */
        int rank() {
            if (severity == Severity.REMARK) return 5;
            if (basis == Basis.LLVM_ONLY) return 4;
            if (severity == Severity.UNPROVEN) return 3;
            if (basis == Basis.REPLAY) return 2;
            return WaitFindings.MEMORY_RULES.contains(rule) ? 0 : 1;
        }

        String label() {
            return name(severity) + " " + rule + (basis == Basis.ALWAYS ? "" : " (" + name(basis) + ")");
        }
    }

    /** The row at {@code index} is the one of its kind that has {@code turn} others before it. */
    private record Turn(int rank, int turn, int index) {}

    private record Row(
            String kernel,
            Kind kind,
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
                    new Kind(finding.severity(), finding.rule(), finding.basis()),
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
        return rows.stream().filter(row -> row.kind().severity() == severity).count();
    }

    /** Writes at most {@code most} findings, the likeliest to be real first and otherwise in the order of the code. */
    public void write(Format format, int most, TextBuffer out) {
        List<Row> shown = new ArrayList<>(most < rows.size() ? sample(most) : rows);
        shown.sort(Comparator.comparingInt(row -> row.kind().rank()));
        if (format == Format.TEXT) {
            for (Row row : shown) writeText(row, out);
            writeSummary(shown.size(), out);
            return;
        }
        try (Table table = Table.open(format, out, COLUMNS)) {
            for (Row row : shown) writeRow(row, table);
        }
    }

    /**
     * One finding of each rule comes first, so that a thousand of one kind do not hide one of another. The other places go
     * to the likeliest rules, in turn.
     */
    private List<Row> sample(int most) {
        List<Turn> turns = new ArrayList<>();
        byKind().forEach((kind, indexes) -> {
            for (int turn = 0; turn < Math.min(indexes.size(), most); turn++) {
                boolean isExample = turn == 0 && kind.severity() != Severity.REMARK;
                turns.add(new Turn(isExample ? -1 : kind.rank(), turn, indexes.get(turn)));
            }
        });
        turns.sort(Comparator.comparingInt(Turn::rank).thenComparingInt(Turn::turn));
        return turns.stream()
                .limit(most)
                .map(Turn::index)
                .sorted()
                .map(rows::get)
                .toList();
    }

    /** The indexes of the rows, for the likeliest kind first. */
    private Map<Kind, List<Integer>> byKind() {
        Map<Kind, List<Integer>> byKind = new HashMap<>();
        for (int i = 0; i < rows.size(); i++)
            byKind.computeIfAbsent(rows.get(i).kind(), _ -> new ArrayList<>()).add(i);
        Map<Kind, List<Integer>> sorted =
                new TreeMap<>(Comparator.comparingInt(Kind::rank).thenComparing(Kind::label));
        sorted.putAll(byKind);
        return sorted;
    }

    private static void writeText(Row row, TextBuffer out) {
        writePlace(
                row.place(),
                name(row.kind().severity()) + ": " + row.message() + " ["
                        + row.kind().rule() + "]",
                out);
        if (row.producer() != null) writePlace(row.producer(), "note: the earlier instruction", out);
        if (row.kind().severity() == Severity.REMARK) {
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
            out.line("\n" + Texts.grouped(rows.size() - shown)
                    + " more; --top 0 shows all. In all, likeliest to be real first:");
            byKind().forEach((kind, indexes) -> {
                String count = Texts.grouped(indexes.size());
                out.spaces(10 - count.length()).line(count + "  " + kind.label());
            });
        }
        if (!rows.isEmpty()) out.append('\n');
        writeShare(Basis.REPLAY, "only if page faults are replayed (XNACK).", out);
        writeShare(
                Basis.LLVM_ONLY,
                "only by rules that LLVM keeps to and AMD's own libraries do not.\n"
                        + "The hardware is unlikely to need those; --ignore " + Checker.LLVM_ONLY + " leaves them out.",
                out);
        out.line(Texts.count(kernels, "kernel") + ", " + Texts.count(instructions, "instruction") + ": "
                + Texts.count(count(Severity.ERROR), "error") + ", "
                + Texts.grouped(count(Severity.UNPROVEN)) + " unproven, "
                + Texts.count(count(Severity.REMARK), "remark"));
    }

    private void writeShare(Basis basis, String condition, TextBuffer out) {
        long share = rows.stream()
                .filter(row ->
                        row.kind().severity() == Severity.ERROR && row.kind().basis() == basis)
                .count();
        if (share == 0) return;
        out.line(Texts.grouped(share) + " of " + Texts.count(count(Severity.ERROR), "error")
                + (share == 1 ? " is a fault " : " are faults ") + condition);
    }

    private static void writeRow(Row row, Table table) {
        Place place = row.place();
        table.add(place.file())
                .add(place.line())
                .add(row.kernel())
                .add(name(row.kind().severity()));
        table.add(row.kind().rule()).add(row.message()).add(place.text());
        Place producer = row.producer();
        if (producer == null) table.addEmpty().addEmpty().addEmpty();
        else table.add(producer.file()).add(producer.line()).add(producer.text());
        table.add(row.mend());
        if (place.expandedFrom().isEmpty()) table.addEmpty();
        else table.add(place.expandedFrom());
        table.add(name(row.kind().basis())).endRow();
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
