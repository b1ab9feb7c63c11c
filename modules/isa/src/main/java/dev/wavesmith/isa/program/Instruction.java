package dev.wavesmith.isa.program;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One instruction, or both halves of a dual one. The {@code with} methods return changed copies. */
public final class Instruction implements Statement {
    private static final int[] NO_TOKENS = {};

    private final String mnemonic;
    private final @Nullable Opcode opcode;
    private @Nullable Form form;
    private List<Operand> operands;
    private Operand.@Nullable Symbol symbol;
    private List<Modifier> modifiers;
    private @Nullable Instruction dual;
    private Annotations annotations = Annotations.NONE;
    private @Nullable Span span;
    private boolean isEdited;
    private byte waveSize;
    private short banks;
    /** Worked out on first use, since reading and printing never ask. A race only repeats the work. */
    private @Nullable Accesses accesses;

    /**
     * @param mnemonic as written, with any suffix
     * @param opcode null if the target does not know the mnemonic
     */
    public Instruction(
            String mnemonic,
            @Nullable Opcode opcode,
            List<Operand> operands,
            List<Modifier> modifiers,
            int waveSize,
            @Nullable Span span) {
        this.mnemonic = mnemonic;
        this.opcode = opcode;
        this.operands = List.copyOf(operands);
        this.symbol = firstSymbol(operands);
        this.modifiers = List.copyOf(modifiers);
        this.waveSize = (byte) waveSize;
        this.span = span;
        this.form = chooseForm();
    }

    /** A new instruction, whose mnemonic the target must know. */
    public static Instruction of(Target target, String mnemonic, Operand... operands) {
        Opcode opcode = Objects.requireNonNull(Opcodes.of(target).find(mnemonic), mnemonic);
        return new Instruction(mnemonic, opcode, List.of(operands), List.of(), target.defaultWaveSize(), null);
    }

    /** Code that is kept as text, such as a {@code .long} word. */
    public static Instruction opaque(String mnemonic, String rest, @Nullable Span span) {
        List<Operand> text = rest.isEmpty() ? List.of() : List.of(new Operand.Keyword(rest));
        return new Instruction(mnemonic, null, text, List.of(), 0, span);
    }

    /** As written, such as {@code v_add_f32_e32}. */
    public String mnemonic() {
        return mnemonic;
    }

    /** Whether nothing can be said of it: its opcode, its registers or their bank is unknown. */
    public boolean isOpaque() {
        return form == null || banks == VgprBanks.UNKNOWN;
    }

    /** Not for an instruction that {@link #isOpaque}. */
    public Opcode opcode() {
        return Objects.requireNonNull(opcode, mnemonic);
    }

    /** What each operand is for. Not for an instruction that {@link #isOpaque}. */
    public Form form() {
        return Objects.requireNonNull(form, mnemonic);
    }

    /** False if it is opaque. */
    public boolean is(Kind kind) {
        return opcode != null && opcode.kind() == kind && !isOpaque();
    }

    /** Whether the opcode has this name, whatever alias or suffix was written. False if it is opaque. */
    public boolean is(String name) {
        return !isOpaque() && opcode().mnemonic().equals(name);
    }

    /** False if it is opaque. */
    public boolean has(Trait trait) {
        return opcode != null && opcode.has(trait) && !isOpaque();
    }

    /** Whether it moves data between memory and LDS, past the registers. */
    public boolean transfersLds() {
        return form != null && opcode().kind().isMemory() && (form.transfersLds() || has("lds"));
    }

    public List<Operand> operands() {
        return operands;
    }

    /** The first operand with this role, if one was written. */
    public @Nullable Operand operand(Slot.Role role) {
        int index = form == null ? -1 : form.indexOf(role);
        return index >= 0 && index < operands.size() ? operands.get(index) : null;
    }

    /** The value of operand {@code index} if it is an integer, or else {@code otherwise}. */
    public long constant(int index, long otherwise) {
        return index < operands.size() && operands.get(index) instanceof Operand.Constant number && !number.isFloat()
                ? number.value()
                : otherwise;
    }

    /** The first operand that names a label or another symbol without a value, if any. */
    public Operand.@Nullable Symbol symbol() {
        return symbol;
    }

    private static Operand.@Nullable Symbol firstSymbol(List<Operand> operands) {
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i) instanceof Operand.Symbol symbol) return symbol;
        }
        return null;
    }

    /** The bits that {@code s_getreg} or {@code s_setreg} names; null for other instructions. */
    public Operand.@Nullable HardwareRegister hardwareRegister() {
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i) instanceof Operand.HardwareRegister bits) return bits;
        }
        return null;
    }

    public List<Modifier> modifiers() {
        return modifiers;
    }

    public @Nullable Modifier modifier(String name) {
        for (int i = 0; i < modifiers.size(); i++) {
            if (modifiers.get(i).name().equals(name)) return modifiers.get(i);
        }
        return null;
    }

    public long modifier(String name, long otherwise) {
        Modifier modifier = modifier(name);
        return modifier == null ? otherwise : modifier.value();
    }

    public boolean has(String modifier) {
        return modifier(modifier) != null;
    }

    /** Whether it takes its first source from other lanes. */
    public boolean isDpp() {
        for (int i = 0; i < modifiers.size(); i++) {
            String name = modifiers.get(i).name();
            if (name.startsWith("row_")
                    || name.startsWith("wave_")
                    || name.equals("quad_perm")
                    || name.equals("dpp8")) {
                return true;
            }
        }
        return false;
    }

    /** The half after {@code ::}, if any. Its registers are among this instruction's reads and writes. */
    public @Nullable Instruction dual() {
        return dual;
    }

    public Annotations annotations() {
        return annotations;
    }

    /** The LDS buffers that the author says it touches or guards. */
    public int[] tokens() {
        List<Integer> tokens = annotations.tokens();
        if (tokens.isEmpty()) return NO_TOKENS;
        int[] numbers = new int[tokens.size()];
        for (int i = 0; i < numbers.length; i++) numbers[i] = tokens.get(i);
        return numbers;
    }

    /** The logical registers that it reads, each an {@link Access}, implicit ones included. None if it is opaque. */
    public int[] reads() {
        return accesses().reads;
    }

    /** As {@link #reads}. A vector write leaves the lanes that EXEC turns off as they were. */
    public int[] writes() {
        return accesses().writes;
    }

    public boolean reads(int register) {
        return Access.overlap(reads(), Access.of(register, 1, Half.WHOLE, 0));
    }

    public boolean writes(int register) {
        return Access.overlap(writes(), Access.of(register, 1, Half.WHOLE, 0));
    }

    /** Whether one of its {@link #reads} is a condition or a carry-in, with a bit for each lane. */
    public boolean readsAsLaneMask(int read) {
        int operand = Access.operand(read);
        if (operand == Access.IMPLICIT) return Registers.isVcc(Access.first(read));
        return operand < form().slots().size() && form().slots().get(operand).isLaneMask();
    }

    public int waveSize() {
        return waveSize;
    }

    /** The fields of {@code s_set_vgpr_msb} that apply to its operands; see {@link VgprBanks}. */
    public int banks() {
        return banks;
    }

    @Override
    public @Nullable Span span() {
        return span;
    }

    /** Whether it no longer is what its span says. */
    public boolean isEdited() {
        return isEdited;
    }

    public Instruction withOperands(List<Operand> newOperands) {
        Instruction copy = edited();
        copy.operands = List.copyOf(newOperands);
        copy.symbol = firstSymbol(newOperands);
        copy.form = copy.chooseForm();
        return copy;
    }

    public Instruction withOperand(int index, Operand operand) {
        List<Operand> changed = new ArrayList<>(operands);
        changed.set(index, operand);
        return withOperands(changed);
    }

    public Instruction withModifiers(List<Modifier> newModifiers) {
        if (newModifiers.equals(modifiers)) return this;
        Instruction copy = edited();
        copy.modifiers = List.copyOf(newModifiers);
        copy.form = copy.chooseForm();
        return copy;
    }

    /** This instruction in the place of {@code old}, whose comments and source position it takes over. */
    public Instruction replacing(Instruction old) {
        Instruction copy = edited();
        copy.span = old.span;
        return copy;
    }

    /** Makes this the first half of a dual instruction, or replaces its second half. */
    public Instruction withDual(Instruction second) {
        Instruction copy = dual == null ? copy() : edited();
        copy.dual = second;
        if (second.form == null) copy.form = null;
        return copy;
    }

    public Instruction withAnnotations(Annotations newAnnotations) {
        Instruction copy = copy();
        copy.annotations = newAnnotations;
        copy.form = copy.chooseForm();
        return copy;
    }

    /** The same text under another wave size and other banks. */
    Instruction in(int newWaveSize, int newBanks) {
        if (form == null || (waveSize == newWaveSize && banks == newBanks)) return this;
        Instruction copy = copy();
        copy.waveSize = (byte) newWaveSize;
        copy.banks = (short) newBanks;
        return copy;
    }

    /** The form, even while the banks are unknown. */
    @Nullable
    Form knownForm() {
        return form;
    }

    public void printTo(TextBuffer out) {
        if (annotations.words() != null) out.append(annotations.words() + " // " + Annotations.MEANING_MARK + " ");
        out.append(mnemonic);
        for (int i = 0; i < operands.size(); i++) {
            if (i > 0) out.append(',');
            out.append(' ').append(operands.get(i).toString());
        }
        for (int i = 0; i < modifiers.size(); i++) {
            if (i > 0 && is("s_delay_alu")) out.append(" |");
            modifiers.get(i).printTo(out.append(' '));
        }
        if (dual != null) dual.printTo(out.append(" :: "));
    }

    @Override
    public String toString() {
        TextBuffer text = new TextBuffer();
        printTo(text);
        return text.toString();
    }

    private Accesses accesses() {
        Accesses known = accesses;
        if (known == null) {
            known = Accesses.of(this);
            accesses = known;
        }
        return known;
    }

    private @Nullable Form chooseForm() {
        if (opcode == null || (dual != null && dual.form == null)) return null;
        Form chosen = opcode.form(operands.size(), opcode.has(Trait.ATOMIC) && asksForOldValue());
        if (annotations.ir().destinations() == Annotations.UNSET) return chosen;
        // IR need not have the opcode's operands, so only its having a result can tell the forms apart.
        if (chosen != null && opcode.forms().size() == 1) return chosen;
        for (Form other : opcode.forms().reversed()) {
            boolean hasResult =
                    !other.slots().isEmpty() && other.slots().getFirst().isWritten();
            if (hasResult == annotations.ir().destinations() > 0) return other;
        }
        return opcode.forms().getLast();
    }

    boolean asksForOldValue() {
        Modifier hint = modifier("th");
        return has("glc") || has("sc0") || (hint != null && hint.valueText().contains("RETURN"));
    }

    private Instruction edited() {
        Instruction copy = copy();
        copy.isEdited = true;
        return copy;
    }

    private Instruction copy() {
        return new Instruction(this);
    }

    private Instruction(Instruction original) {
        mnemonic = original.mnemonic;
        opcode = original.opcode;
        form = original.form;
        operands = original.operands;
        symbol = original.symbol;
        modifiers = original.modifiers;
        dual = original.dual;
        annotations = original.annotations;
        span = original.span;
        isEdited = original.isEdited;
        waveSize = original.waveSize;
        banks = original.banks;
    }
}
