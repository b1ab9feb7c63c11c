package dev.wavesmith.asm.lift;

import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.isa.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An address that code builds by adding literals to the result of {@code s_getpc_b64}.
 *
 * @param base the result of {@code s_getpc_b64}
 * @param bias a constant that the code adds besides the literals
 * @param parts the literals
 */
record PcRelative(long base, long target, long bias, List<Part> parts) {
    /** Which bits of the distance a literal holds. */
    enum Bits {
        LOW,
        HIGH,
        /** The low ones, with the high ones following from their sign. */
        SIGNED,
        ALL
    }

    record Part(long place, Bits bits) {
        int size() {
            return bits == Bits.ALL ? Long.BYTES : Integer.BYTES;
        }
    }

    private static final Set<String> GET_PC = Set.of("s_getpc_b64", "s_get_pc_i64");
    private static final Set<String> ADD = Set.of("s_add_u32", "s_add_co_u32", "s_add_nc_u64");
    private static final Set<String> ADD_SIGNED = Set.of("s_add_i32", "s_add_co_i32");
    private static final Set<String> ADD_CARRY = Set.of("s_addc_u32", "s_add_co_ci_u32");
    /** Waits, hints and a sign extension may stand between the steps. */
    private static final int WINDOW = 12;

    static List<PcRelative> findAll(Run run) {
        List<PcRelative> found = new ArrayList<>();
        List<MachineInstruction> code = run.instructions();
        for (int i = 0; i < code.size(); i++) {
            if (!GET_PC.contains(code.get(i).mnemonic())) continue;
            find(run, code.get(i), code.subList(i + 1, Math.min(i + 1 + WINDOW, code.size())))
                    .ifPresent(found::add);
        }
        return found;
    }

    /** Whether the literals hold all 64 bits. */
    boolean isWhole() {
        return parts.getLast().bits != Bits.SIGNED;
    }

    private static Optional<PcRelative> find(Run run, MachineInstruction getPc, List<MachineInstruction> after) {
        long base = getPc.next();
        String pair = operands(getPc).getFirst();
        for (int i = 0; i < after.size() && !endsSearch(after.get(i)); i++) {
            MachineInstruction add = after.get(i);
            List<String> operands = operands(add);
            int[] words = run.words(add);
            if (words.length == 1) continue;
            long place = add.address() + Integer.BYTES;
            List<MachineInstruction> rest = after.subList(i + 1, after.size());
            if (ADD.contains(add.mnemonic()) && isStartOf(operands.get(1), pair)) {
                return Optional.of(
                        words.length > 2 ? wide(base, place, words) : narrow(run, base, place, words[1], rest));
            }
            // Tensile: s_add_i32 s30, label, 4, where the label is counted from the literal. Then s30 is added.
            if (i == 0 && ADD_SIGNED.contains(add.mnemonic()) && operands.get(2).equals("4")) {
                long bias = Integer.BYTES;
                return Optional.of(
                        new PcRelative(base, base + words[1] + bias, bias, List.of(new Part(place, Bits.SIGNED))));
            }
        }
        return Optional.empty();
    }

    private static PcRelative wide(long base, long place, int[] words) {
        return new PcRelative(base, base + joined(words[1], words[2]), 0, List.of(new Part(place, Bits.ALL)));
    }

    private static PcRelative narrow(Run run, long base, long place, int low, List<MachineInstruction> rest) {
        Optional<MachineInstruction> carry = rest.stream()
                .filter(next -> ADD_CARRY.contains(next.mnemonic()))
                .findFirst();
        if (carry.isEmpty() || carry.get().size() == Integer.BYTES) {
            return new PcRelative(base, base + low, 0, List.of(new Part(place, Bits.SIGNED)));
        }
        Part high = new Part(carry.get().address() + Integer.BYTES, Bits.HIGH);
        long distance = joined(low, run.words(carry.get())[1]);
        return new PcRelative(base, base + distance, 0, List.of(new Part(place, Bits.LOW), high));
    }

    private static boolean endsSearch(MachineInstruction instruction) {
        Kind kind = instruction.kind();
        return kind == null || kind.transfersControl() || GET_PC.contains(instruction.mnemonic());
    }

    /** Whether {@code register} is the pair, such as {@code s[4:5]}, or its low half. */
    private static boolean isStartOf(String register, String pair) {
        int open = pair.indexOf('[');
        String low = open < 0 ? pair + "_lo" : pair.substring(0, open) + pair.substring(open + 1, pair.indexOf(':'));
        return register.equals(pair) || register.equals(low);
    }

    private static List<String> operands(MachineInstruction instruction) {
        return List.of(instruction
                .text()
                .substring(instruction.text().indexOf(' ') + 1)
                .split(", ", -1));
    }

    private static long joined(int low, int high) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }
}
