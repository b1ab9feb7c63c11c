package dev.wavesmith.check.equivalence;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares two files' kernels, paired by name and target, and writes the answer. */
public final class RewriteReport {
    private static final List<Column> COLUMNS = List.of(
            Column.text("kernel"),
            Column.text("verdict"),
            Column.text("file"),
            Column.number("line"),
            Column.text("message"));

    /** At least one of the two is there. */
    private record Match(
            String name,
            @Nullable Kernel original,
            @Nullable Kernel rewrite) {}

    private record Result(String kernel, Comparison comparison) {}

    private final String file;
    private final List<Result> results;

    /** The name of the rewrite's {@code file} stands in findings that have no line. */
    public RewriteReport(String file, List<Kernel> originals, List<Kernel> rewrites, Lanes lanes, int threads) {
        this.file = file;
        this.results = Parallel.map(
                match(originals, rewrites), threads, match -> new Result(match.name, compare(match, lanes)));
    }

    public Verdict verdict() {
        return new Comparison(results.stream()
                        .flatMap(result -> result.comparison.discrepancies().stream())
                        .toList())
                .verdict();
    }

    /** Writes at most {@code most} findings for each kernel. */
    public void write(Format format, int most, TextBuffer out) {
        if (format == Format.TEXT) {
            for (Result result : results) writeFindings(result, most, out);
            out.line(summary());
            return;
        }
        try (Table table = Table.open(format, out, COLUMNS)) {
            for (Result result : results) writeRows(result, most, table);
        }
    }

    private static List<Match> match(List<Kernel> originals, List<Kernel> rewrites) {
        if (originals.size() == 1 && rewrites.size() == 1) {
            return List.of(new Match(rewrites.getFirst().name(), originals.getFirst(), rewrites.getFirst()));
        }
        // A library may hold several functions of one name; those go in order.
        Map<String, Deque<Kernel>> unmatched = new LinkedHashMap<>();
        for (Kernel original : originals)
            unmatched.computeIfAbsent(key(original), _ -> new ArrayDeque<>()).add(original);
        List<Match> matches = new ArrayList<>();
        for (Kernel rewrite : rewrites) {
            Deque<Kernel> namesakes = unmatched.get(key(rewrite));
            matches.add(new Match(rewrite.name(), namesakes == null ? null : namesakes.poll(), rewrite));
        }
        unmatched
                .values()
                .forEach(rest -> rest.forEach(original -> matches.add(new Match(original.name(), original, null))));
        return matches;
    }

    private static String key(Kernel kernel) {
        return kernel.target() + " " + kernel.name();
    }

    private static Comparison compare(Match match, Lanes lanes) {
        if (match.original != null && match.rewrite != null)
            return Equivalence.compare(match.original, match.rewrite, lanes);
        Discrepancy alone = match.rewrite == null
                ? Discrepancy.ofKernel(Verdict.DIFFERS, null, "it is missing from the rewrite")
                : Discrepancy.ofKernel(Verdict.UNKNOWN, null, "the original has no kernel of this name");
        return new Comparison(List.of(alone));
    }

    private void writeFindings(Result result, int most, TextBuffer out) {
        List<Discrepancy> all = result.comparison.discrepancies();
        for (Discrepancy found : all.subList(0, Math.min(most, all.size()))) {
            Instruction at = found.at();
            String severity = found.verdict() == Verdict.DIFFERS ? ": error: " : ": unproven: ";
            String subject = at == null ? result.kernel + ": " : "";
            out.line(Texts.printable((at == null ? file : at.location()) + severity + subject + found.message()));
        }
        if (all.size() > most) {
            out.line(Texts.printable(
                    file + ": note: and " + Texts.count(all.size() - most, "more block") + " in " + result.kernel));
        }
    }

    private void writeRows(Result result, int most, Table table) {
        List<Discrepancy> all = result.comparison.discrepancies();
        if (all.isEmpty())
            table.add(result.kernel)
                    .add(word(Verdict.SAME))
                    .add(file)
                    .addEmpty()
                    .addEmpty()
                    .endRow();
        for (Discrepancy found : all.subList(0, Math.min(most, all.size()))) {
            Instruction at = found.at();
            table.add(result.kernel).add(word(found.verdict()));
            if (at == null) table.add(file).addEmpty();
            else table.add(at.file()).add(at.line());
            table.add(found.message()).endRow();
        }
    }

    private String summary() {
        Verdict verdict = verdict();
        String kernels = Texts.count(results.size(), "kernel");
        if (verdict == Verdict.SAME) {
            return "same: " + kernels + ". Waits and hazards were set aside; `wavesmith check " + Texts.printable(file)
                    + "` checks them.";
        }
        long affected = results.stream()
                .filter(result -> result.comparison.verdict() == verdict)
                .count();
        return word(verdict) + ": " + affected + " of " + kernels;
    }

    private static String word(Verdict verdict) {
        return verdict.name().toLowerCase(Locale.ROOT);
    }
}
