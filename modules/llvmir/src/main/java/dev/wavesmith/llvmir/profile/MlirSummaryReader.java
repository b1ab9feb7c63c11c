package dev.wavesmith.llvmir.profile;

import dev.wavesmith.llvmir.profile.ProfileSummary.Count;
import dev.wavesmith.llvmir.profile.ProfileSummary.Format;
import dev.wavesmith.llvmir.profile.ProfileSummary.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;

/** Parses one {@code #llvm.profile_summary<...>}, whose fields may come in any order. */
final class MlirSummaryReader {
    private static final String ROW_ATTRIBUTE = "#llvm.profile_summary_detailed";
    private static final List<String> ROW_FIELDS =
            List.of(MlirSummary.CUTOFF, MlirSummary.MIN_COUNT, MlirSummary.NUM_COUNTS);

    private final MlirCursor cursor;
    private final Set<String> seen = new HashSet<>();
    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final List<Row> rows = new ArrayList<>();
    private Format format = Format.SAMPLE;
    private OptionalLong isPartial = OptionalLong.empty();
    private OptionalDouble ratio = OptionalDouble.empty();

    MlirSummaryReader(MlirCursor cursor) {
        this.cursor = cursor;
    }

    ProfileSummary read() {
        cursor.expect(MlirSummary.ATTRIBUTE);
        cursor.expect("<");
        do {
            // The rows have no brackets around them, so they look like further fields.
            if (seen.contains(MlirSummary.DETAILED) && startsRow()) rows.add(row());
            else readField();
        } while (cursor.skip(","));
        if (!cursor.is(">")) throw cursor.fault("expected ',' or '>', but found");
        require(seen, MlirSummary.FORMAT);
        for (Count count : Count.values()) require(seen, count.field);
        require(seen, MlirSummary.DETAILED);
        return new ProfileSummary(format, counts, isPartial, ratio, rows);
    }

    private void readField() {
        String name = cursor.token();
        if (!seen.add(name)) throw cursor.fault("a field is given twice");
        switch (name) {
            case MlirSummary.FORMAT -> format = format();
            case MlirSummary.IS_PARTIAL -> isPartial = OptionalLong.of(integer());
            case MlirSummary.PARTIAL_RATIO -> ratio = OptionalDouble.of(ratio());
            case MlirSummary.DETAILED -> {
                skipName();
                // MLIR prints nothing at all for an empty list.
                if (startsRow()) rows.add(row());
            }
            default -> counts.put(count(name), integer());
        }
    }

    private Count count(String field) {
        for (Count count : Count.values()) {
            if (count.field.equals(field)) return count;
        }
        throw cursor.fault("a profile summary has no such field");
    }

    private Format format() {
        skipName();
        Format named = Format.named(cursor.token())
                .orElseThrow(() -> cursor.fault("the format must be SampleProfile, InstrProf or CSInstrProf, not"));
        cursor.advance();
        return named;
    }

    private double ratio() {
        skipName();
        double value = Ratios.parse(cursor.token()).orElseThrow(() -> cursor.fault("expected a double, but found"));
        cursor.advance();
        if (cursor.skip(":") && !cursor.skip("f64")) {
            cursor.expect("f32");
            return (float) value;
        }
        return value;
    }

    private long integer() {
        skipName();
        String digits = cursor.token();
        try {
            long value = digits.startsWith("0x")
                    ? Long.parseUnsignedLong(digits.substring(2), 16)
                    : digits.startsWith("-") ? Long.parseLong(digits) : Long.parseUnsignedLong(digits);
            cursor.advance();
            return value;
        } catch (NumberFormatException e) {
            throw cursor.fault("expected a 64-bit integer, but found");
        }
    }

    private boolean startsRow() {
        return cursor.is("<") || cursor.is(ROW_ATTRIBUTE);
    }

    private Row row() {
        cursor.skip(ROW_ATTRIBUTE);
        cursor.expect("<");
        Map<String, Long> cells = new HashMap<>();
        do {
            String name = cursor.token();
            if (!ROW_FIELDS.contains(name) || cells.containsKey(name)) throw cursor.fault("unexpected field in a row");
            cells.put(name, integer());
        } while (cursor.skip(","));
        for (String field : ROW_FIELDS) require(cells.keySet(), field);
        cursor.expect(">");
        return new Row(
                cells.getOrDefault(MlirSummary.CUTOFF, 0L),
                cells.getOrDefault(MlirSummary.MIN_COUNT, 0L),
                cells.getOrDefault(MlirSummary.NUM_COUNTS, 0L));
    }

    private void skipName() {
        cursor.advance();
        cursor.expect("=");
    }

    private void require(Set<String> given, String field) {
        if (!given.contains(field)) throw cursor.fault("the required field '" + field + "' is missing before");
    }
}
