package dev.wavesmith.isa.program;

/** A run of {@link Registers} that an instruction reads or writes, packed into an int. */
public final class Access {
    /** The {@link #operand} of an access that the text does not spell out. */
    public static final int IMPLICIT = 31;

    private static final int FIRST_MASK = 0x7ff;
    private static final int COUNT_SHIFT = 11;
    private static final int COUNT_MASK = 0x7f;
    private static final int HALF_SHIFT = 18;
    private static final int HALF_MASK = 3;
    private static final int OPERAND_SHIFT = 20;
    private static final int OPERAND_MASK = 31;
    private static final int MERGES = 1 << 25;
    private static final Half[] HALVES = Half.values();

    private Access() {}

    public static int of(int first, int count, Half half, int operand) {
        return first | count << COUNT_SHIFT | half.ordinal() << HALF_SHIFT | operand << OPERAND_SHIFT;
    }

    static int merging(int access) {
        return access | MERGES;
    }

    public static int first(int access) {
        return access & FIRST_MASK;
    }

    public static int count(int access) {
        return access >> COUNT_SHIFT & COUNT_MASK;
    }

    /** One past the last register. */
    public static int end(int access) {
        return first(access) + count(access);
    }

    public static Half half(int access) {
        return HALVES[access >> HALF_SHIFT & HALF_MASK];
    }

    /** The index among the operands, counting on through the second half of a dual instruction, or IMPLICIT. */
    public static int operand(int access) {
        return access >> OPERAND_SHIFT & OPERAND_MASK;
    }

    /**
     * Whether a write may keep some old bits of its registers, even in active lanes: a 16-bit result, one lane, or a
     * lane that DPP skips.
     */
    public static boolean merges(int access) {
        return (access & MERGES) != 0;
    }

    public static boolean contains(int access, int register) {
        return register >= first(access) && register < end(access);
    }

    /** Whether the two share a bit. Only a low half and a high half differ in both bits of their code. */
    public static boolean overlap(int one, int other) {
        return first(one) < end(other)
                && first(other) < end(one)
                && (((one ^ other) >> HALF_SHIFT & HALF_MASK) != HALF_MASK);
    }

    /** Whether any of {@code accesses} shares a bit with {@code other}. */
    public static boolean overlap(int[] accesses, int other) {
        for (int access : accesses) {
            if (overlap(access, other)) return true;
        }
        return false;
    }

    public static boolean overlap(int[] accesses, int[] others) {
        for (int other : others) {
            if (overlap(accesses, other)) return true;
        }
        return false;
    }

    public static String name(int access) {
        return Registers.name(first(access), count(access)) + half(access).suffix();
    }
}
