package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.token.Bits;

/** Each queue's compute registers, which describe the kernel that it launches next. */
public final class ComputeRegisters {
    public static final int DISPATCH_INITIATOR = 0x00;
    public static final int NUM_THREAD_X = 0x07;
    public static final int PGM_LO = 0x0C;
    public static final int PGM_HI = 0x0D;
    public static final int PGM_RSRC1 = 0x12;
    public static final int PGM_RSRC2 = 0x13;
    /** The program's address is in units of 256 bytes. */
    public static final int PGM_SHIFT = 8;

    static final int NOWHERE = 0x7F;

    private static final int DISPATCH_PKT_LO = 0x0E;
    private static final int REGISTERS = 0x80;
    private static final long ADDRESS_MASK = (1L << 48) - 1;
    private static final Bits THREADS = new Bits(0, 0xFFFF);
    private static final Bits VGPR_BLOCKS = new Bits(0, 0x3F);
    private static final Bits SCRATCH = new Bits(0, 1);
    private static final Bits LDS_BLOCKS = new Bits(15, 0x1FF);

    private final int[][] values = new int[RegisterWrite.QUEUES][REGISTERS];
    private int lastQueue;

    void apply(RegisterWrite write) {
        if (write.register() < REGISTERS) values[write.queue()][write.register()] = write.data();
        if (write.register() == PGM_LO) lastQueue = write.queue();
    }

    /** Where the queue's waves start. */
    long entry(int queue) {
        return pair(queue, PGM_LO) << PGM_SHIFT & ADDRESS_MASK;
    }

    /** Where the waves of the latest kernel start, on whichever queue. */
    long latestEntry() {
        return entry(lastQueue);
    }

    Event.Dispatch dispatch(long time, int queue, Address entry) {
        int[] registers = values[queue];
        return new Event.Dispatch(
                time,
                queue / 4,
                queue % 4,
                entry,
                THREADS.of(registers[NUM_THREAD_X]),
                THREADS.of(registers[NUM_THREAD_X + 1]),
                THREADS.of(registers[NUM_THREAD_X + 2]),
                VGPR_BLOCKS.of(registers[PGM_RSRC1]) + 1,
                LDS_BLOCKS.of(registers[PGM_RSRC2]),
                SCRATCH.isSet(registers[PGM_RSRC2]),
                pair(queue, DISPATCH_PKT_LO));
    }

    private long pair(int queue, int low) {
        return (long) values[queue][low + 1] << Integer.SIZE | Integer.toUnsignedLong(values[queue][low]);
    }
}
