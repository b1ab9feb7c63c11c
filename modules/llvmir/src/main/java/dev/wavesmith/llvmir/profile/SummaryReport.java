package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.llvmir.IrModule;
import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.llvmir.profile.ProfileSummary.Count;
import dev.wavesmith.llvmir.profile.ProfileSummary.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The forms in which a summary can be written. Fields have MLIR's names in all but LLVM's own. */
public enum SummaryReport {
    TEXT,
    JSONL,
    MLIR,
    LLVM;

    private static final String ABSENT = "null";
    private static final int NAME_WIDTH = 23;
    private static final List<Column> ROW_COLUMNS = List.of(
            Column.number(MlirSummary.CUTOFF),
            Column.number(MlirSummary.MIN_COUNT),
            Column.number(MlirSummary.NUM_COUNTS));

    public void write(SummaryFlag flag, TextBuffer out) {
        switch (this) {
            case TEXT -> writeText(flag.summary(), out);
            case JSONL -> writeJson(flag.summary(), out);
            case MLIR -> out.append(MlirSummary.module(flag));
            case LLVM ->
                IrSummary.set(IrModule.parse(new SourceText("", new byte[0])), flag)
                        .writeTo(out);
        }
    }

    private static void writeText(ProfileSummary summary, TextBuffer out) {
        out.append(MlirSummary.FORMAT).spaces(NAME_WIDTH - MlirSummary.FORMAT.length());
        out.line(summary.format().toString());
        numbers(summary).forEach((name, value) -> {
            out.append(name).spaces(NAME_WIDTH - name.length()).line(value.equals(ABSENT) ? "none" : value);
        });
        if (summary.detailed().isEmpty()) return;
        try (Table table = Table.open(Format.TEXT, out.append('\n'), ROW_COLUMNS)) {
            for (Row row : summary.detailed()) {
                table.addUnsigned(row.cutoff())
                        .addUnsigned(row.minCount())
                        .addUnsigned(row.numCounts())
                        .endRow();
            }
        }
    }

    private static void writeJson(ProfileSummary summary, TextBuffer out) {
        out.append('{')
                .appendJson(MlirSummary.FORMAT)
                .append(':')
                .appendJson(summary.format().toString());
        numbers(summary)
                .forEach((name, value) ->
                        out.append(',').appendJson(name).append(':').append(value));
        List<String> rows = new ArrayList<>();
        for (Row row : summary.detailed()) {
            rows.add(
                    "{" + member(MlirSummary.CUTOFF, row.cutoff()) + "," + member(MlirSummary.MIN_COUNT, row.minCount())
                            + "," + member(MlirSummary.NUM_COUNTS, row.numCounts()) + "}");
        }
        out.append(',').appendJson(MlirSummary.DETAILED).line(":[" + String.join(",", rows) + "]}");
    }

    private static String member(String name, long value) {
        return '"' + name + "\":" + Long.toUnsignedString(value);
    }

    private static Map<String, String> numbers(ProfileSummary summary) {
        Map<String, String> numbers = new LinkedHashMap<>();
        for (Count count : Count.values()) numbers.put(count.field, Long.toUnsignedString(summary.get(count)));
        numbers.put(MlirSummary.IS_PARTIAL, numeral(summary.isPartial()));
        double ratio = summary.partialRatio().orElse(Double.NaN);
        numbers.put(MlirSummary.PARTIAL_RATIO, Double.isFinite(ratio) ? Double.toString(ratio) : ABSENT);
        numbers.put("hot_threshold", numeral(summary.hotThreshold()));
        numbers.put("cold_threshold", numeral(summary.coldThreshold()));
        return numbers;
    }

    private static String numeral(OptionalLong value) {
        return value.isPresent() ? Long.toUnsignedString(value.getAsLong()) : ABSENT;
    }
}
