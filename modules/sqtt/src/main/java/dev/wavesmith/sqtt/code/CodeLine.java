package dev.wavesmith.sqtt.code;

import dev.wavesmith.isa.Kind;

/**
 * An instruction at an address.
 *
 * @param mnemonic the name of its opcode, or empty if only its kind is known
 * @param branchTarget where a direct branch or call goes, or {@link #NO_TARGET}
 */
public record CodeLine(long address, int size, String text, String mnemonic, Kind kind, long branchTarget) {
    public static final long NO_TARGET = -1;

    public long next() {
        return address + size;
    }

    /** Whether the instruction after it in memory can be the next to run. */
    public boolean fallsThrough() {
        return kind == Kind.CONDITIONAL_BRANCH || !kind.transfersControl();
    }
}
