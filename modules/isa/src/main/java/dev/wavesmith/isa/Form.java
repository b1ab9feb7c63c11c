package dev.wavesmith.isa;

import java.util.List;
import java.util.Set;

/**
 * One way to write an opcode: its comma-separated operands in assembly order, and the registers that it does not name.
 * Modifiers are no operands. A list such as {@code [v0, v4]} is one operand, and so is the target of an export.
 *
 * <p>DPP and SDWA share the plain form. With them a destination may keep lanes or bits, as their modifiers say.
 *
 * @param returns whether this is an atomic that returns the old value
 * @param transfersLds whether it moves data between memory and LDS, past the registers
 */
public record Form(List<Slot> slots, Set<Implicit> reads, Set<Implicit> writes, boolean returns, boolean transfersLds) {
    /** The position of the first operand that has {@code role}, or -1. */
    public int indexOf(Slot.Role role) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).role() == role) return i;
        }
        return -1;
    }
}
