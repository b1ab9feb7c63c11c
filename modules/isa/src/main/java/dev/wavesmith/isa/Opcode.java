package dev.wavesmith.isa;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The facts about one opcode on one target. {@link Opcodes} keeps one instance of each. */
public final class Opcode {
    private final String mnemonic;
    private final Kind kind;
    private final Encoding encoding;
    /** A bit for each, by ordinal. */
    private final int traits;

    private final int latency;
    private final List<Form> forms;

    Opcode(String mnemonic, Kind kind, Encoding encoding, Set<Trait> traits, int latency, List<Form> forms) {
        this.mnemonic = mnemonic;
        this.kind = kind;
        this.encoding = encoding;
        int mask = 0;
        for (Trait trait : traits) mask |= 1 << trait.ordinal();
        this.traits = mask;
        this.latency = latency;
        this.forms = forms;
    }

    /** The name that LLVM prints on this target, without a suffix such as {@code _e32}. */
    public String mnemonic() {
        return mnemonic;
    }

    public Kind kind() {
        return kind;
    }

    public Encoding encoding() {
        return encoding;
    }

    public boolean has(Trait trait) {
        return (traits & 1 << trait.ordinal()) != 0;
    }

    /**
     * The latency in LLVM's scheduling model. On gfx9 its unit is a pass of four cycles, so this is an MFMA's number of
     * passes; later it is cycles. An {@code f8f6f4} instruction has the figure for 8-bit inputs, and takes half as long
     * when both inputs are narrower. For memory and branches the figure is only a guess.
     */
    public int latency() {
        return latency;
    }

    /** The ways to write it, fewest operands first. */
    public List<Form> forms() {
        return forms;
    }

    /**
     * Chooses the form for an instruction as written. Trailing operands may be left out, as in {@code s_endpgm}.
     *
     * @param returning whether its modifiers ask an atomic for the old value ({@code glc}, {@code sc0} or a returning
     *     {@code th}); this decides only where the operands do not
     * @return null if it has too many operands
     */
    public @Nullable Form form(int operandCount, boolean returning) {
        Form chosen = null;
        for (Form form : forms) {
            int size = form.slots().size();
            if (size < operandCount) continue;
            if (chosen == null || (size == chosen.slots().size() && form.returns() == returning)) chosen = form;
        }
        return chosen;
    }

    @Override
    public String toString() {
        return mnemonic;
    }
}
