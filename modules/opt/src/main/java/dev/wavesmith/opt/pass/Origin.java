package dev.wavesmith.opt.pass;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.timing.predict.Profile;
import java.util.List;
import java.util.Map;

/**
 * What is known of the file that a kernel is from.
 *
 * @param isIr whether it is {@code .stir} text, which need not be legal code
 * @param allowsXnack whether its target lets it run with page faults replayed
 * @param statements all of it, for the symbols that it sets outside the kernel
 * @param profiles of the kernels whose schedules are to be searched for
 */
public record Origin(boolean isIr, boolean allowsXnack, List<Statement> statements, Map<Kernel, Profile> profiles) {
    public static final Origin IR = new Origin(true, false, List.of(), Map.of());

    public static Origin of(Assembly assembly) {
        return new Origin(false, assembly.allowsXnack(), assembly.statements(), Map.of());
    }

    public Origin with(Map<Kernel, Profile> known) {
        return new Origin(isIr, allowsXnack, statements, known);
    }
}
