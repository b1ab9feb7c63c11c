package dev.wavesmith.analysis.dump;

import dev.wavesmith.base.Column;
import dev.wavesmith.sqtt.RecordKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The tables of records, each with its columns. A name that ends in {@code $} is a column of text. */
public enum DumpKind {
    TOKENS("se bit_offset time type$ fields$"),
    WAVES(
            "wave se cu simd slot begin end instructions unresolved contexts sum_duration sum_stall idle exec wait stall",
            "complete kernel$"),
    INSTRUCTIONS("wave time category stall duration codeobj vaddr", "idle"),
    STATES("wave state duration", "time"),
    OCCUPANCY("se time cu simd slot start codeobj vaddr"),
    PERF("se time cu bank c0 c1 c2 c3"),
    SHADERDATA("se time cu simd slot value flags"),
    REALTIME("se shader_clock realtime_clock"),
    OTHER_SIMD("se time wgp category cycles"),
    EVENTS("se time event$ me pipe codeobj vaddr detail$");

    private final String columns;
    private final String implied;

    DumpKind(String columns) {
        this(columns, "");
    }

    /** @param implied what a reader of rows in order can work out, and a reader of a relation cannot */
    DumpKind(String columns, String implied) {
        this.columns = columns;
        this.implied = implied;
    }

    public List<Column> columns() {
        return parse(columns);
    }

    /** The columns of {@link Dump#writeRelations}. */
    public List<Column> relationColumns() {
        return parse(("dispatch " + columns + " " + implied).strip());
    }

    private static List<Column> parse(String columns) {
        List<Column> all = new ArrayList<>();
        for (String name : columns.split(" ", -1)) all.add(new Column(name.replace("$", ""), !name.endsWith("$")));
        return all;
    }

    Set<RecordKind> records() {
        return switch (this) {
            case TOKENS -> Set.of();
            case WAVES -> Set.of(RecordKind.INSTRUCTIONS, RecordKind.STATES);
            default -> Set.of(RecordKind.valueOf(name()));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
