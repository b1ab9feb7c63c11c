package dev.wavesmith.base;

/** A table's column. The name is the same in every format; text output aligns numeric columns to the right. */
public record Column(String name, boolean numeric) {
    public static Column number(String name) {
        return new Column(name, true);
    }

    public static Column text(String name) {
        return new Column(name, false);
    }
}
