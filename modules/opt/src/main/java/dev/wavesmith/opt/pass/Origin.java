package dev.wavesmith.opt.pass;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.program.Statement;
import java.util.List;

/**
 * What is known of the file that a kernel is from.
 *
 * @param isIr whether it is {@code .stir} text, which need not be legal code
 * @param allowsXnack whether its target lets it run with page faults replayed
 * @param statements all of it, for the symbols that it sets outside the kernel
 */
public record Origin(boolean isIr, boolean allowsXnack, List<Statement> statements) {
    public static final Origin IR = new Origin(true, false, List.of());

    public static Origin of(Assembly assembly) {
        return new Origin(false, assembly.allowsXnack(), assembly.statements());
    }
}
