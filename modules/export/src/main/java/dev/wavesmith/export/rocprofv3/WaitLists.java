package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.export.rocprofv3.WaitRules.Rule;
import java.util.Arrays;

/** A wave's {@code waitcnt} list: for each wait that ran, the lines of the operations that are sure to be over after it. */
final class WaitLists {
    private static final int COUNTERS = WaitRules.COUNTERS.size();

    final TextBuffer text = new TextBuffer();

    /** For each counter the lines in flight, oldest first. */
    private final int[][] lines = new int[COUNTERS][16];

    private final int[] sizes = new int[COUNTERS];
    private int unordered;

    void clear() {
        text.clear();
        Arrays.fill(sizes, 0);
        unordered = 0;
    }

    void run(Rule rule, int line) {
        for (int rest = rule.awaited(); rest != 0; rest &= rest - 1) {
            int counter = Integer.numberOfTrailingZeros(rest);
            await(counter, rule.limits().limit(WaitRules.COUNTERS.get(counter)), line);
        }
        for (int rest = rule.raised(); rest != 0; rest &= rest - 1) {
            int counter = Integer.numberOfTrailingZeros(rest);
            if (sizes[counter] == lines[counter].length)
                lines[counter] = Arrays.copyOf(lines[counter], 2 * sizes[counter]);
            lines[counter][sizes[counter]++] = line;
        }
        unordered |= rule.unordered();
    }

    private void await(int counter, int limit, int line) {
        if (limit == 0) unordered &= ~(1 << counter);
        int over = sizes[counter] - limit;
        if (over <= 0 || (unordered >> counter & 1) != 0) return;
        text.append(text.size() == 0 ? "[" : ",[").append(line).append(",[");
        for (int i = 0; i < over; i++)
            text.append(i == 0 ? "[" : ",[").append(lines[counter][i]).append(",0]");
        text.append("]]");
        System.arraycopy(lines[counter], over, lines[counter], 0, limit);
        sizes[counter] = limit;
    }
}
