package dev.wavesmith.sqtt;

import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.Arrays;

/**
 * Consecutive instruction records of one wave, as primitives. An instruction is first attempted at {@code time}, issues
 * {@code stall} cycles later, and is over at {@code time + duration}.
 */
public final class Records {
    /** For each record its time above its category, then its duration above its stall. */
    private long[] cells = new long[2 * 64];

    private int[] sites = new int[64];
    private int size;

    public int size() {
        return size;
    }

    public long time(int index) {
        return cells[2 * index] >> 8;
    }

    public Category category(int index) {
        return Category.of(categoryCode(index));
    }

    public int categoryCode(int index) {
        return (int) cells[2 * index] & 0xFF;
    }

    public int stall(int index) {
        return (int) cells[2 * index + 1];
    }

    public int duration(int index) {
        return (int) (cells[2 * index + 1] >> 32);
    }

    public long end(int index) {
        return time(index) + duration(index);
    }

    /** The instruction, as an index for {@link TracedKernel#site}. */
    public int site(int index) {
        return sites[index];
    }

    /** Whether the instruction's address is known. */
    public boolean isResolved(int index) {
        return sites[index] >= TracedKernel.FIRST_RESOLVED;
    }

    public void add(long time, int category, long stall, long duration) {
        if (size == sites.length) reserve(1);
        set(size++, time, category, stall, duration);
    }

    public void set(int index, long time, int category, long stall, long duration) {
        cells[2 * index] = time << 8 | category;
        setCycles(index, stall, duration);
    }

    /** Counts of cycles stop at 2^31 - 1, which is about a second. */
    public void setCycles(int index, long stall, long duration) {
        if ((stall | duration) >>> 31 != 0) {
            stall = Math.clamp(stall, 0, Integer.MAX_VALUE);
            duration = Math.clamp(duration, 0, Integer.MAX_VALUE);
        }
        cells[2 * index + 1] = duration << 32 | stall;
    }

    public void setSite(int index, int site) {
        sites[index] = site;
    }

    /** Drops records from the end, or adds room for more. */
    public void resize(int count) {
        reserve(count - size);
        size = count;
    }

    public void remove(int index) {
        copy(index + 1, this, index, size - index - 1);
        size--;
    }

    public void swap(int index, int other) {
        for (int half = 0; half < 2; half++) {
            long cell = cells[2 * index + half];
            cells[2 * index + half] = cells[2 * other + half];
            cells[2 * other + half] = cell;
        }
    }

    /** Copies {@code count} records over those of {@code target}, which may be these. */
    public void copy(int from, Records target, int to, int count) {
        System.arraycopy(cells, 2 * from, target.cells, 2 * to, 2 * count);
        System.arraycopy(sites, from, target.sites, to, count);
    }

    private void reserve(int more) {
        if (size + more <= sites.length) return;
        sites = Arrays.copyOf(sites, Math.max(size + more, 2 * sites.length));
        cells = Arrays.copyOf(cells, 2 * sites.length);
    }
}
