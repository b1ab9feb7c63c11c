package dev.wavesmith.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A word of the source, with all that it has been found to mean. */
final class Name {
    final byte[] bytes;
    final int hash;
    final String text;
    /** Directives and mnemonics ignore letter case. */
    final String lowerCase;

    boolean hasValue;
    long value;
    /** The expression that it was set to, if that used symbols which had no value yet. */
    @Nullable
    Scanner definition;

    boolean isLabel;
    /** For a local label such as {@code 1}, how often it has been defined. */
    int definitions;

    @Nullable
    Macro macro;

    @Nullable
    Mnemonic mnemonic;

    /** Whether {@link #operand} and {@link #flag} have been looked up. */
    boolean isClassified;
    /** The register or keyword of this name. */
    @Nullable
    Operand operand;

    @Nullable
    Modifier flag;
    /** The last constant that was spelled so. */
    Operand.@Nullable Constant constant;

    Name(byte[] bytes, int hash) {
        this.bytes = bytes;
        this.hash = hash;
        this.text = new String(bytes, UTF_8);
        this.lowerCase = text.toLowerCase(Locale.ROOT);
    }

    void set(long newValue) {
        hasValue = true;
        value = newValue;
        definition = null;
    }

    boolean isDefined() {
        return hasValue || isLabel || definition != null;
    }
}
