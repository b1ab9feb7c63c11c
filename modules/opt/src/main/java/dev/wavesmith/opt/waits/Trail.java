package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.program.Instruction;
import java.util.Arrays;

/** A block's instructions with the guards so far, and what a search for the first half of a hazard asks of each. */
final class Trail {
    private Instruction[] code;
    private long[] asFirst;
    private long[] reads;
    private long[] writes;
    private int size;

    Trail(int capacity) {
        code = new Instruction[capacity];
        asFirst = new long[capacity];
        reads = new long[capacity];
        writes = new long[capacity];
    }

    /** @param rules those in which it can come first */
    void add(Instruction instruction, long rules) {
        if (size == code.length) {
            int capacity = size + size / 2 + 4;
            code = Arrays.copyOf(code, capacity);
            asFirst = Arrays.copyOf(asFirst, capacity);
            reads = Arrays.copyOf(reads, capacity);
            writes = Arrays.copyOf(writes, capacity);
        }
        code[size] = instruction;
        asFirst[size] = rules;
        if (rules != 0) {
            reads[size] = Conflicts.signature(instruction.reads());
            writes[size] = Conflicts.signature(instruction.writes());
        }
        size++;
    }

    int size() {
        return size;
    }

    Instruction instruction(int at) {
        return code[at];
    }

    long asFirst(int at) {
        return asFirst[at];
    }

    /** By signatures, so it may err towards yes. */
    boolean mayShareRegisters(int at, long laterReads, long laterWrites) {
        return ((writes[at] & (laterReads | laterWrites)) | (reads[at] & laterWrites)) != 0;
    }
}
