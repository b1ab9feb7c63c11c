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
            "wave se cu simd slot begin end instructions unresolved contexts sum_duration sum_stall idle exec wait stall"),
    INSTRUCTIONS("wave time category stall duration codeobj vaddr"),
    STATES("wave state duration"),
    OCCUPANCY("se time cu simd slot start codeobj vaddr"),
    PERF("se time cu bank c0 c1 c2 c3"),
    SHADERDATA("se time cu simd slot value flags"),
    REALTIME("se shader_clock realtime_clock"),
    OTHER_SIMD("se time wgp category cycles"),
    EVENTS("se time event$ me pipe codeobj vaddr detail$");

    private final String columns;

    DumpKind(String columns) {
        this.columns = columns;
    }

    public List<Column> columns() {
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
