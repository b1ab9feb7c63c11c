package dev.wavesmith.analysis.diff;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pairs the instructions of two versions of some code, whatever their registers and their order.
 *
 * <p>Each instruction gets a series of ever wider fingerprints: its opcode; that with its constants; then, round by
 * round, that with the fingerprints of the instructions whose results it reads and of those that read its own. The
 * widest fingerprints pair first, and equal ones pair in the order of the code.
 */
public final class Pairing {
    public static final int NONE = -1;

    private static final int ROUNDS = 4;

    private Pairing() {}

    /** For each instruction of {@code after}, the index of its partner in {@code before}, or {@link #NONE}. */
    public static int[] pair(List<Instruction> before, List<Instruction> after) {
        int[] partners = new int[after.size()];
        Arrays.fill(partners, NONE);
        boolean[] taken = new boolean[before.size()];
        List<long[]> old = fingerprints(before);
        List<long[]> changed = fingerprints(after);
        for (int level = old.size() - 1; level >= 0; level--) {
            Map<Long, ArrayDeque<Integer>> free = new HashMap<>();
            for (int i = 0; i < taken.length; i++) {
                if (!taken[i])
                    free.computeIfAbsent(old.get(level)[i], _ -> new ArrayDeque<>())
                            .add(i);
            }
            for (int i = 0; i < partners.length; i++) {
                ArrayDeque<Integer> alike = partners[i] == NONE ? free.get(changed.get(level)[i]) : null;
                if (alike == null || alike.isEmpty()) continue;
                partners[i] = alike.remove();
                taken[partners[i]] = true;
            }
        }
        return partners;
    }

    /** The narrowest first. */
    private static List<long[]> fingerprints(List<Instruction> code) {
        long[] opcodes = new long[code.size()];
        long[] shapes = new long[code.size()];
        for (int i = 0; i < opcodes.length; i++) {
            Instruction instruction = code.get(i);
            opcodes[i] = (instruction.isOpaque()
                            ? instruction.mnemonic()
                            : instruction.opcode().mnemonic())
                    .hashCode();
            shapes[i] = shape(opcodes[i], instruction);
        }
        List<long[]> levels = new ArrayList<>(List.of(opcodes, shapes));
        int[][] producers = producers(code);
        for (int round = 0; round < ROUNDS; round++) {
            long[] narrower = levels.getLast();
            long[] wider = narrower.clone();
            for (int i = 0; i < wider.length; i++) {
                // Sums, so that neither the order of the users nor that of commuting operands counts.
                for (int producer : producers[i]) {
                    wider[i] += mix(1, narrower[producer]);
                    wider[producer] += mix(2, narrower[i]);
                }
            }
            levels.add(wider);
        }
        return levels;
    }

    private static long shape(long opcode, Instruction instruction) {
        long shape = opcode;
        for (Operand operand : instruction.operands()) {
            if (operand instanceof Operand.Register register) shape = mix(shape, register.count());
            else if (!(operand instanceof Operand.Symbol))
                shape = mix(shape, operand.toString().hashCode());
        }
        for (Modifier modifier : instruction.modifiers())
            shape = mix(shape, modifier.toString().hashCode());
        return shape;
    }

    /** The latest writer of each operand that an instruction reads. The code may be a loop, so it is read twice. */
    private static int[][] producers(List<Instruction> code) {
        int[] writers = new int[Registers.COUNT];
        Arrays.fill(writers, NONE);
        int[][] producers = new int[code.size()][];
        for (int turn = 0; turn < 2; turn++) {
            for (int i = 0; i < code.size(); i++) {
                int[] reads = code.get(i).reads();
                int[] found = new int[reads.length];
                int count = 0;
                for (int read : reads) {
                    int writer = writers[Access.first(read)];
                    if (writer != NONE && !Registers.isExec(Access.first(read))) found[count++] = writer;
                }
                producers[i] = Arrays.copyOf(found, count);
                for (int write : code.get(i).writes()) Arrays.fill(writers, Access.first(write), Access.end(write), i);
            }
        }
        return producers;
    }

    private static long mix(long seed, long value) {
        long mixed = (Long.rotateLeft(seed, 23) ^ value) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }
}
