package dev.wavesmith.isa;

import dev.wavesmith.isa.Slot.Accepts;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Slot.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses one row of {@code opcodes.tsv}, whose header explains the notation. */
final class OpcodeRow {
    private static final int KIND = 0;
    private static final int ENCODING = 1;
    private static final int TRAITS = 2;
    private static final int SCHEDULING_CLASS = 3;
    private static final int FIRST_FORM = 4;

    private final Target target;
    private final String mnemonic;
    private final List<String> columns;
    private final Encoding encoding;

    OpcodeRow(Target target, String mnemonic, List<String> columns) {
        this.target = target;
        this.mnemonic = mnemonic;
        this.columns = columns;
        this.encoding = Encoding.valueOf(upper(columns.get(ENCODING)));
    }

    String schedulingClass() {
        return columns.get(SCHEDULING_CLASS);
    }

    Opcode opcode(int latency) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        for (String trait : words(columns.get(TRAITS))) traits.add(Trait.valueOf(upper(trait)));
        List<Form> forms = new ArrayList<>();
        for (String form : columns.subList(FIRST_FORM, columns.size())) forms.add(form(form));
        return new Opcode(
                mnemonic, Kind.valueOf(upper(columns.get(KIND))), encoding, traits, latency, List.copyOf(forms));
    }

    private Form form(String text) {
        List<Slot> slots = new ArrayList<>();
        Set<Implicit> reads = EnumSet.noneOf(Implicit.class);
        Set<Implicit> writes = EnumSet.noneOf(Implicit.class);
        for (String word : words(text)) {
            switch (word.charAt(0)) {
                case '<' -> reads.add(Implicit.valueOf(upper(word.substring(1))));
                case '>' -> writes.add(Implicit.valueOf(upper(word.substring(1))));
                case '!' -> {}
                default -> slots.add(slot(word, slots.size()));
            }
        }
        return new Form(
                List.copyOf(slots),
                Collections.unmodifiableSet(reads),
                Collections.unmodifiableSet(writes),
                text.contains("!returns"),
                text.contains("!lds"));
    }

    private Slot slot(String word, int position) {
        for (Use use : Use.values()) {
            int sign = word.indexOf(use.sign());
            if (sign < 0) continue;
            Role role = Role.valueOf(upper(word.substring(0, sign)));
            String operands = word.substring(sign + 1);
            Set<Accepts> accepts = EnumSet.noneOf(Accepts.class);
            for (Accepts each : Accepts.values()) {
                if (operands.indexOf(each.letter()) >= 0) accepts.add(each);
            }
            long widths = widths(operands.substring(accepts.size()));
            if (target.resources().accumulators() == Resources.Accumulators.NONE) accepts.remove(Accepts.AGPR);
            int bankField = accepts.contains(Accepts.VGPR) ? bankField(role, position) : Slot.NO_BANK;
            return new Slot(role, use, Collections.unmodifiableSet(accepts), widths, bankField);
        }
        throw new IllegalStateException("opcodes.tsv has a bad operand for " + mnemonic + ": " + word);
    }

    private static long widths(String list) {
        long widths = 0;
        for (String dwords : list.split("/", -1)) {
            if (!dwords.isEmpty()) widths |= 1L << Integer.parseInt(dwords);
        }
        return widths;
    }

    private int bankField(Role role, int position) {
        if (mnemonic.startsWith("v_wmma_ld_scale")) return Slot.NO_BANK;
        return switch (role) {
            case SRC0, VADDR -> 0;
            // A multiply by a literal (fmamk) has its second source last, in the third source's field.
            case SRC1 -> mnemonic.contains("fmamk") ? position - 1 : 1;
            case DATA0 -> 1;
            case SRC2, DATA1 -> 2;
            case VDST -> 3;
            case VDATA -> encoding == Encoding.FLAT ? 1 : 3;
            default -> Slot.NO_BANK;
        };
    }

    private static List<String> words(String text) {
        return text.equals("-") ? List.of() : List.of(text.split(" ", -1));
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
