package dev.wavesmith.viewer.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** Gathers the columns of a {@link Slice.Instructions}. */
final class InstructionList {
    private record Item(long time, long stall, long duration, long activity, long row, long wave) {}

    private final List<Item> items = new ArrayList<>();

    void add(long time, long stall, long duration, Ops ops, int op, long wave) {
        items.add(new Item(time, stall, duration, ops.get(op).active(), ops.row(op), wave));
    }

    Slice.Instructions slice(long start) {
        items.sort(Comparator.comparingLong(Item::time));
        return new Slice.Instructions(
                "instructions",
                true,
                column(item -> item.time - start),
                column(Item::stall),
                column(Item::duration),
                column(Item::activity),
                column(Item::row),
                column(Item::wave));
    }

    private long[] column(ToLongFunction<Item> field) {
        long[] column = new long[items.size()];
        for (int i = 0; i < column.length; i++) column[i] = field.applyAsLong(items.get(i));
        return column;
    }
}
