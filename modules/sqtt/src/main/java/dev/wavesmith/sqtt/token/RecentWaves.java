package dev.wavesmith.sqtt.token;

import java.util.Arrays;

/** The waves that last issued VALU instructions. MI400's VALU token names a place in this list instead of a slot. */
public final class RecentWaves {
    /** No wave has that place yet. */
    public static final int NONE = -1;

    private static final int[] PLACES = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4};
    private static final int[] DELTAS = {1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 1, 2};

    private final int[] slots = new int[PLACES[PLACES.length - 1] + 1];

    public RecentWaves() {
        Arrays.fill(slots, NONE);
    }

    static int delta(int code) {
        return DELTAS[code];
    }

    /** Whether an INST token of this class moves its wave to the front. */
    public static boolean isMovedBy(int op) {
        return op >= 10 && op <= 14;
    }

    /** The slot that a VALU token's code names, which moves to the front. */
    public int take(int code) {
        int slot = slots[PLACES[code]];
        moveToFront(slot);
        return slot;
    }

    public void moveToFront(int slot) {
        int place = 0;
        while (place < slots.length - 1 && slots[place] != slot) place++;
        for (; place > 0; place--) slots[place] = slots[place - 1];
        slots[0] = slot;
    }

    /** The code for this slot and delta, or {@link #NONE} if only an INST token can say it. */
    public int code(int slot, long delta) {
        for (int code = 0; code < PLACES.length; code++) {
            if (slots[PLACES[code]] == slot && DELTAS[code] == delta) return code;
        }
        return NONE;
    }
}
