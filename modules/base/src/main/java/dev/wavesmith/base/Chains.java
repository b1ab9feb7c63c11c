package dev.wavesmith.base;

import java.util.function.LongConsumer;

/** Many lists of numbers, numbered from 0, that cost no object each. */
public final class Chains {
    private static final long END = -1;

    private final LongList firsts = new LongList();
    private final LongList lasts = new LongList();
    private final LongList values = new LongList();
    private final LongList nexts = new LongList();

    public void add(int list, long value) {
        while (firsts.size() <= list) {
            firsts.add(END);
            lasts.add(END);
        }
        int link = values.size();
        values.add(value);
        nexts.add(END);
        if (firsts.get(list) == END) firsts.set(list, link);
        else nexts.set((int) lasts.get(list), link);
        lasts.set(list, link);
    }

    public void forEach(int list, LongConsumer action) {
        long first = list < firsts.size() ? firsts.get(list) : END;
        for (long link = first; link != END; link = nexts.get((int) link)) action.accept(values.get((int) link));
    }
}
