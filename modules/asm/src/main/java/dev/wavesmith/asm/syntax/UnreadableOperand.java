package dev.wavesmith.asm.syntax;

/** Ends the reading of an instruction that may well be assembly, but that can only be kept as text. */
final class UnreadableOperand extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableOperand(String reason) {
        super(reason, null, false, false);
    }
}
