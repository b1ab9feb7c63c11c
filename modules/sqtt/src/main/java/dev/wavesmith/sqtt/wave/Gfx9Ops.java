package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import java.util.Arrays;

/** The classes in gfx9's INST tokens. */
public final class Gfx9Ops {
    /** A scalar instruction that sets the program counter, which a NEW_PC token then gives. */
    public static final int SET_PC = 7;

    public static final int MESSAGE = 15;
    public static final int TRAP = 29;

    private static final int[] CATEGORIES = new int[32];
    private static final int[] DELAYS = new int[32];
    private static final int[] REPLAYED = new int[32];
    private static final int PLAIN;

    static {
        // The category, the cycles by which its INST token trails the issue, and the classes that have it.
        define(Category.SMEM, 5, 0, 16);
        define(Category.SALU, 5, 1, 17);
        define(Category.VMEM, 0, 2, 3);
        define(Category.FLAT, 0, 14, 4);
        define(Category.VALU, 2, 5, 18, 28);
        define(Category.LDS, 1, 6);
        define(Category.SALU, 0, SET_PC);
        define(Category.JUMP, 1, 12);
        define(Category.NEXT, 1, 13);
        define(Category.CONTEXT, 0, TRAP);
        int plain = 0;
        for (int op = 0; op < CATEGORIES.length; op++) {
            if (CATEGORIES[op] != 0 && op != SET_PC && op != TRAP) plain |= 1 << op;
        }
        PLAIN = plain;
        // A replay class, after a page fault, and the class that it repeats.
        Arrays.fill(REPLAYED, -1);
        int[][] replays = {{19, 0}, {20, 16}, {21, 2}, {22, 3}, {23, 4}, {24, 14}};
        for (int[] replay : replays) REPLAYED[replay[0]] = replay[1];
    }

    private Gfx9Ops() {}

    private static void define(Category category, int delay, int... ops) {
        for (int op : ops) {
            CATEGORIES[op] = category.code();
            DELAYS[op] = delay;
        }
    }

    /** The first class of this category. */
    public static int of(Category category) {
        if (category == Category.MESSAGE) return MESSAGE;
        for (int op = 0; op < CATEGORIES.length; op++) {
            if (CATEGORIES[op] == category.code()) return op;
        }
        throw new IllegalArgumentException("gfx9 has no INST token for " + category);
    }

    /** The category's code, or 0 if the class makes no record of its own. */
    static int category(int op) {
        return CATEGORIES[op];
    }

    /** Whether the class makes a record, and does nothing else. */
    static boolean isPlain(int op) {
        return (PLAIN >>> op & 1) != 0;
    }

    static int delay(int op) {
        return DELAYS[op];
    }

    /** The class that {@code op} repeats, or -1. */
    static int replayed(int op) {
        return REPLAYED[op];
    }
}
