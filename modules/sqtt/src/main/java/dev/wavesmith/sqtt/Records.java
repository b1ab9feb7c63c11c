package dev.wavesmith.sqtt;

import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.Arrays;

/**
 * Consecutive instruction records of one wave, as primitives. An instruction is first attempted at {@code time}, issues
 * {@code stall} cycles later, and is over at {@code time + duration}.
 */
public class Records {
    private static final int LEAST_CAPACITY = 64;

    /** For each record its time above its category, then its duration above its stall. */
    private long[] cells = new long[0];

    private int[] sites = new int[0];
    private int size;

    public final int size() {
        return size;
    }

    public final long time(int index) {
        return cells[2 * index] >> 8;
    }

    public final Category category(int index) {
        return Category.of(categoryCode(index));
    }

    public final int categoryCode(int index) {
        return (int) cells[2 * index] & 0xFF;
    }

    public final int stall(int index) {
        return (int) cells[2 * index + 1];
    }

    public final int duration(int index) {
        return (int) (cells[2 * index + 1] >> 32);
    }

    public final long end(int index) {
        return time(index) + duration(index);
    }

    /** The instruction, as an index for {@link TracedKernel#site}. */
    public final int site(int index) {
        return sites[index];
    }

    /** Whether the instruction's address is known. */
    public final boolean isResolved(int index) {
        return sites[index] >= TracedKernel.FIRST_RESOLVED;
    }

    public final void add(long time, int category, long stall, long duration) {
        reserve(1);
        push(time, category, stall, duration);
    }

    /** Adds a record where there is known to be room. */
    protected final void push(long time, int category, long stall, long duration) {
        set(size++, time, category, stall, duration);
    }

    protected final int capacity() {
        return sites.length;
    }

    /** Trades all records with {@code other}, without copying. */
    protected final void trade(Records other) {
        long[] otherCells = other.cells;
        int[] otherSites = other.sites;
        int otherSize = other.size;
        other.cells = cells;
        other.sites = sites;
        other.size = size;
        cells = otherCells;
        sites = otherSites;
        size = otherSize;
    }

    public final void set(int index, long time, int category, long stall, long duration) {
        cells[2 * index] = time << 8 | category;
        setCycles(index, stall, duration);
    }

    /** Counts of cycles stop at 2^31 - 1, which is about a second. */
    public final void setCycles(int index, long stall, long duration) {
        if ((stall | duration) >>> 31 != 0) {
            stall = Math.clamp(stall, 0, Integer.MAX_VALUE);
            duration = Math.clamp(duration, 0, Integer.MAX_VALUE);
        }
        cells[2 * index + 1] = duration << 32 | stall;
    }

    /** Takes cycles off a record's end. */
    protected final void shorten(int index, long cycles) {
        long duration = duration(index) - cycles;
        if (duration >= stall(index)) cells[2 * index + 1] -= cycles << 32;
        else setCycles(index, duration, duration);
    }

    public final void setSite(int index, int site) {
        sites[index] = site;
    }

    /** Drops records from the end, or adds room for more. */
    public final void resize(int count) {
        reserve(count - size);
        size = count;
    }

    public final void remove(int index) {
        copy(index + 1, this, index, size - index - 1);
        size--;
    }

    public final void swap(int index, int other) {
        for (int half = 0; half < 2; half++) {
            long cell = cells[2 * index + half];
            cells[2 * index + half] = cells[2 * other + half];
            cells[2 * other + half] = cell;
        }
    }

    /** Copies {@code count} records over those of {@code target}, which may be these. */
    public final void copy(int from, Records target, int to, int count) {
        System.arraycopy(cells, 2 * from, target.cells, 2 * to, 2 * count);
        System.arraycopy(sites, from, target.sites, to, count);
    }

    protected final void reserve(int more) {
        if (size + more <= sites.length) return;
        sites = Arrays.copyOf(sites, Math.max(size + more, 2 * sites.length + LEAST_CAPACITY));
        cells = Arrays.copyOf(cells, 2 * sites.length);
    }
}
