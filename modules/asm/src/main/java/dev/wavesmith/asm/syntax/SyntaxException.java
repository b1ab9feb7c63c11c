package dev.wavesmith.asm.syntax;

import dev.wavesmith.base.InputException;

/** Text that is not assembly. The message starts with the file, the line and the column. */
final class SyntaxException extends InputException {
    private static final long serialVersionUID = 1;

    SyntaxException(String message) {
        super(message);
    }
}
