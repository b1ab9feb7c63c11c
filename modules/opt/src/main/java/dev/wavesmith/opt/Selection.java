package dev.wavesmith.opt;

import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Labels;
import dev.wavesmith.opt.pass.Scope;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code that passes may change: some kernels, and in them the statements from one label through another.
 *
 * @param from null for the start of the kernel that has {@code to}
 * @param allowsOpaqueText whether passes go on where they would rather refuse code that is not understood
 */
public record Selection(
        Glob kernels, @Nullable String from, @Nullable String to, boolean allowsOpaqueText) {
    public static final Selection ALL = new Selection(Glob.ALL, null, null, false);

    /** Null if nothing of the kernel is selected. */
    @Nullable
    Scope scope(Kernel kernel) {
        if (!KernelFiles.matches(kernels, kernel.name())) return null;
        int first = from == null ? 0 : Labels.find(kernel, from);
        int last = to == null ? Integer.MAX_VALUE : Labels.find(kernel, to);
        if (first < 0 || last < first) return null;
        return Scope.between(
                from == null ? null : kernel.statements().get(first),
                to == null ? null : kernel.statements().get(last));
    }

    void requireAny(List<Kernel> all, String file) {
        if (all.stream().anyMatch(kernel -> scope(kernel) != null) || equals(ALL)) return;
        for (String label : Arrays.asList(from, to)) {
            if (label != null && all.stream().allMatch(kernel -> Labels.find(kernel, label) < 0))
                throw new InputException(file + ": label '" + label + "' not found");
        }
        if (from != null && to != null && kernels.equals(Glob.ALL))
            throw new InputException(file + ": '" + to + "' does not follow '" + from + "' in one function");
        throw new InputException(file + " has no such code in a kernel that matches '" + kernels.pattern() + "'");
    }
}
