package dev.wavesmith.analysis.replay;

import dev.wavesmith.isa.waits.Counter;
import java.util.Arrays;

/**
 * One wave's wait counters: the operations that it has issued and not yet waited for.
 *
 * <p>A trace shows when a wait ended, but not when each operation did. So a wait for several kinds of memory goes to
 * the kind for which its end is the least surprising. Operations of that kind are taken to last equally long, and share
 * the wait in proportion to how much of it each was then in flight for.
 */
final class InFlight {
    /** Several times what a counter holds. Older operations are long done. */
    private static final int DEPTH = 256;

    private static final int QUEUES = 2 * Counter.ALL.size();

    private static final class Queue {
        final SiteTally[] operations = new SiteTally[DEPTH];
        final long[] issued = new long[DEPTH];
        int end;
        int size;
    }

    private final Queue[] queues = new Queue[QUEUES];

    // What the current wait is for.
    private SiteTally[] awaited = new SiteTally[DEPTH];
    private long[] issued = new long[DEPTH];
    private int count;
    private int critical;

    /** Each counter has one queue for what finishes in order, and one for the rest. */
    static int queue(int counter, boolean isInOrder) {
        return 2 * counter + (isInOrder ? 0 : 1);
    }

    void clear() {
        for (Queue queue : queues) {
            if (queue != null) queue.size = 0;
        }
    }

    void issue(SiteTally operation, long time) {
        for (int index : operation.queues) {
            Queue queue = queues[index];
            if (queue == null) queue = queues[index] = new Queue();
            queue.operations[queue.end] = operation;
            queue.issued[queue.end] = time;
            queue.end = (queue.end + 1) & (DEPTH - 1);
            queue.size = Math.min(queue.size + 1, DEPTH);
        }
    }

    /** Takes what a wait is for off the counters, and says whether there was anything. */
    boolean await(SiteTally wait) {
        count = 0;
        int[] limits = wait.traits.limits();
        for (int i = 0; i < limits.length; i += 2) {
            Queue ordered = queues[queue(limits[i], true)];
            Queue unordered = queues[queue(limits[i], false)];
            int limit = limits[i + 1];
            int inOrder = ordered == null ? 0 : ordered.size;
            if (inOrder > limit) take(ordered, limit, true);
            // Only a wait for 0 shows that an unordered operation is done, but any wait may be held up by one.
            if (unordered != null && (limit == 0 || (inOrder <= limit && inOrder + unordered.size > limit)))
                take(unordered, 0, limit == 0);
        }
        return count > 0;
    }

    /** The cause of the current wait, if it ended at {@code end}. */
    Cause cause(long end) {
        critical = count - 1;
        for (int i = count - 2; i >= 0; i--) {
            long mine = (end - issued[i]) * usualLatency(awaited[critical].traits.blame());
            if (mine < (end - issued[critical]) * usualLatency(awaited[i].traits.blame())) critical = i;
        }
        return awaited[critical].traits.blame();
    }

    /** Charges the current wait to its operations, exactly. Call {@link #cause} first. */
    void blame(SiteTally wait, long start, long cycles, long exposed) {
        long weights = 0;
        for (int i = 0; i < count && cycles > 0; i++) weights += weight(i, cycles);
        double perWeight = weights == 0 ? 0 : 1.0 / weights;
        long cyclesLeft = cycles;
        long exposedLeft = exposed;
        for (int i = 0; i < count; i++) {
            SiteTally.Link link = awaited[i].linkTo(wait.site);
            link.count++;
            link.lead += Math.max(start - issued[i], 0);
            if (cycles == 0 || i == critical) continue;
            double share = weight(i, cycles) * perWeight;
            long own = (long) (share * cycles);
            long ownExposed = Math.max((long) (share * exposed), exposedLeft - (cyclesLeft - own));
            link.cycles += own;
            link.exposed += ownExposed;
            cyclesLeft -= own;
            exposedLeft -= ownExposed;
        }
        SiteTally.Link last = awaited[critical].linkTo(wait.site);
        last.cycles += cyclesLeft;
        last.exposed += exposedLeft;
    }

    private long weight(int index, long cycles) {
        if (awaited[index].traits.blame() != awaited[critical].traits.blame()) return 0;
        return Math.clamp(cycles - (issued[critical] - issued[index]), 0, cycles);
    }

    /** Only the ratios matter. */
    private static int usualLatency(Cause cause) {
        return switch (cause) {
            case GLOBAL_WAIT, SCRATCH_WAIT -> 500;
            case SCALAR_WAIT -> 200;
            default -> 100;
        };
    }

    private void take(Queue queue, int keep, boolean isDone) {
        if (count + queue.size > awaited.length) {
            awaited = Arrays.copyOf(awaited, count + DEPTH);
            issued = Arrays.copyOf(issued, count + DEPTH);
        }
        for (int age = queue.size; age > keep; age--) {
            int at = (queue.end - age) & (DEPTH - 1);
            awaited[count] = queue.operations[at];
            issued[count++] = queue.issued[at];
        }
        if (isDone) queue.size = keep;
    }
}
