package dev.wavesmith.asm.syntax;

import static dev.wavesmith.isa.program.Registers.AGPR0;
import static dev.wavesmith.isa.program.Registers.AGPRS;
import static dev.wavesmith.isa.program.Registers.COUNT;
import static dev.wavesmith.isa.program.Registers.EXEC_LO;
import static dev.wavesmith.isa.program.Registers.SCC;
import static dev.wavesmith.isa.program.Registers.SGPR0;
import static dev.wavesmith.isa.program.Registers.SGPRS;
import static dev.wavesmith.isa.program.Registers.TTMP0;
import static dev.wavesmith.isa.program.Registers.TTMPS;
import static dev.wavesmith.isa.program.Registers.VCC_LO;
import static dev.wavesmith.isa.program.Registers.VGPR0;
import static dev.wavesmith.isa.program.Registers.VGPRS;

import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words that have a fixed meaning among an instruction's operands. */
public final class Words {
    /** Registers that share a prefix and are told apart by number. */
    record File(int first, int size) {}

    private static final File VECTOR = new File(VGPR0, VGPRS);
    private static final File ACCUMULATOR = new File(AGPR0, AGPRS);
    private static final File SCALAR = new File(SGPR0, SGPRS);
    private static final File TRAP = new File(TTMP0, TTMPS);
    private static final int LONGEST_INDEX = 4;

    private static final Set<String> FLAGS = words("""
            a16 addr64 clamp compr d16 da dlc done gds glc high idxen lds lwe matrix_a_reuse matrix_b_reuse noa16
            noclamp nodlc nogds noglc nolds nont nonv nosc0 nosc1 noscc noslc notfe nt nv offen r128 row_en
            row_half_mirror row_mirror sc0 sc1 scale_offset scc slc tfe unorm vm""");
    private static final Set<String> KEYWORDS = words("""
            lds_direct null off pops_exiting_wave_id private_base private_limit shared_base shared_limit
            src_flat_scratch_base_hi src_flat_scratch_base_lo src_lds_direct src_pops_exiting_wave_id
            src_private_base src_private_limit src_shared_base src_shared_limit tba tba_hi tba_lo tma tma_hi tma_lo""");
    private static final Map<String, Register> SPECIAL = special();

    private Words() {}

    private static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" ", -1));
    }

    private static Map<String, Register> special() {
        Map<String, Register> special = new HashMap<>();
        for (int register = VCC_LO; register < COUNT; register++) {
            String name = Registers.name(register);
            if (register != Registers.MODE) special.put(name, spelled(register, 1, name));
            String pair = Registers.name(register, 2);
            if (name.endsWith("_lo")) special.put(pair, spelled(register, 2, pair));
        }
        for (String prefix : new String[] {"", "src_"}) {
            special.put(prefix + "vccz", spelled(VCC_LO, 2, prefix + "vccz"));
            special.put(prefix + "execz", spelled(EXEC_LO, 2, prefix + "execz"));
            special.put(prefix + "scc", spelled(SCC, 1, prefix + "scc"));
        }
        return special;
    }

    private static Register spelled(int first, int count, String spelling) {
        return new Register(first, count, Half.WHOLE, 0, spelling);
    }

    /** The registers that {@code prefix[...]} picks from, if any. */
    static @Nullable File file(String prefix) {
        return switch (prefix) {
            case "v" -> VECTOR;
            case "s" -> SCALAR;
            case "a", "acc" -> ACCUMULATOR;
            case "ttmp" -> TRAP;
            default -> null;
        };
    }

    static void classify(Name name) {
        name.isClassified = true;
        name.operand = operand(name.text);
        if (FLAGS.contains(name.text)) name.flag = Modifier.flag(name.text);
    }

    /** The register or keyword that a word stands for, such as {@code v7.h}, {@code vcc} or {@code off}. */
    public static @Nullable Operand operand(String word) {
        if (KEYWORDS.contains(word)) return new Operand.Keyword(word);
        Register special = SPECIAL.get(word);
        return special != null ? special : numbered(word);
    }

    private static @Nullable Register numbered(String word) {
        Half half = word.endsWith(".l") ? Half.LOW : word.endsWith(".h") ? Half.HIGH : Half.WHOLE;
        int end = word.length() - half.suffix().length();
        int digits = end;
        while (digits > 0 && Scanner.isDigit(word.charAt(digits - 1))) digits--;
        File file = digits == end || end - digits > LONGEST_INDEX ? null : file(word.substring(0, digits));
        if (file == null) return null;
        int index = Integer.parseInt(word, digits, end, 10);
        if (index >= file.size()) return null;
        return new Register(file.first() + index, 1, half, 0, Registers.name(file.first() + index));
    }
}
