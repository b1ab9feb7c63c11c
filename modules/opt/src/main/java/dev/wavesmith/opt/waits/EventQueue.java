package dev.wavesmith.opt.waits;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The instructions whose event of one kind may be unfinished, oldest first. An instruction's <em>age</em> is how many
 * events of that kind have followed it, on the path where they are fewest.
 */
final class EventQueue {
    /** Stands for whatever a function's caller has left unfinished. */
    static final int INHERITED = -1;

    private static final int TAKEN = -1;

    private int[] instructions;
    /** The clock just after each issued. */
    private int[] stamps;

    private int head;
    private int tail;
    private int clock;
    /** At most this many are unfinished, on any path. */
    private int bound;

    EventQueue() {
        this(new int[8], new int[8]);
    }

    private EventQueue(int[] instructions, int[] stamps) {
        this.instructions = instructions;
        this.stamps = stamps;
    }

    EventQueue copy() {
        EventQueue copy = new EventQueue(
                Arrays.copyOfRange(instructions, head, tail + 4), Arrays.copyOfRange(stamps, head, tail + 4));
        copy.tail = size();
        copy.clock = clock;
        copy.bound = bound;
        return copy;
    }

    int size() {
        return tail - head;
    }

    int bound() {
        return bound;
    }

    /** The index in the code of the n-th oldest. */
    int instruction(int n) {
        return instructions[head + n];
    }

    int age(int n) {
        return clock - stamps[head + n];
    }

    /** Counts an event that guards nothing. */
    void count(int weight, int capacity) {
        clock += weight;
        bound = Math.min(bound + weight, capacity);
    }

    /** Adds the instruction whose event was counted last. */
    void add(int at) {
        if (tail == instructions.length) {
            int length = 2 * size() + 8;
            instructions = Arrays.copyOfRange(instructions, head, head + length);
            stamps = Arrays.copyOfRange(stamps, head, head + length);
            tail -= head;
            head = 0;
        }
        instructions[tail] = at;
        stamps[tail++] = clock;
    }

    /** Drops those that have finished once at most {@code limit} are unfinished, and tells {@code finished}. */
    void retire(int limit, @Nullable IntConsumer finished) {
        while (head < tail && clock - stamps[head] >= limit) {
            if (finished != null) finished.accept(instructions[head]);
            head++;
        }
        bound = Math.min(bound, limit);
    }

    /** Which oldest an instruction's youngest instance is; negative if it is not here. */
    int placeOf(int at) {
        return indexOf(at) - head;
    }

    boolean holds(int at) {
        return indexOf(at) >= 0;
    }

    void remove(int at) {
        int kept = head;
        for (int i = head; i < tail; i++) {
            if (instructions[i] == at) continue;
            instructions[kept] = instructions[i];
            stamps[kept++] = stamps[i];
        }
        tail = kept;
    }

    /** Gives each instruction the lesser of its ages. {@code marks} is scratch, by instruction, and all 0 between calls. */
    boolean join(EventQueue other, int[] marks) {
        boolean changed = other.bound > bound;
        bound = Math.max(bound, other.bound);
        for (int i = head; i < tail; i++) marks[instructions[i] - INHERITED] = 1 + clock - stamps[i];
        int news = 0;
        for (int i = other.head; i < other.tail; i++) {
            int mark = marks[other.instructions[i] - INHERITED];
            if (mark == 0 || mark > 1 + other.clock - other.stamps[i]) news++;
        }
        if (news > 0) merge(other, news, marks);
        for (int i = head; i < tail; i++) marks[instructions[i] - INHERITED] = 0;
        return changed || news > 0;
    }

    /** Goes from the young ends, and takes each instruction where it meets it first. */
    private void merge(EventQueue other, int news, int[] marks) {
        int first = size() + news;
        int[] merged = new int[first];
        int[] mergedStamps = new int[first];
        for (int ours = size() - 1, theirs = other.size() - 1; ours >= 0 || theirs >= 0; ) {
            boolean isOurs = theirs < 0 || (ours >= 0 && age(ours) < other.age(theirs));
            int age = isOurs ? age(ours) : other.age(theirs);
            int at = isOurs ? instruction(ours--) : other.instruction(theirs--);
            int mark = marks[at - INHERITED];
            if (mark == TAKEN || (!isOurs && mark == 1 + age)) continue;
            marks[at - INHERITED] = TAKEN;
            merged[--first] = at;
            mergedStamps[first] = clock - age;
        }
        instructions = merged;
        stamps = mergedStamps;
        head = first;
        tail = merged.length;
    }

    /** Of its youngest instance, since a loop may have issued it several times. */
    private int indexOf(int at) {
        for (int i = tail - 1; i >= head; i--) {
            if (instructions[i] == at) return i;
        }
        return -1;
    }
}
