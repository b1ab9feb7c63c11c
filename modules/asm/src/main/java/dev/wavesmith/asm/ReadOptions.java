package dev.wavesmith.asm;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.isa.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an assembler's command line would say.
 *
 * @param target needed if the file names none
 * @param symbols as {@code --defsym} sets them
 * @param keepsRegisterSpelling whether resolved text keeps {@code v[name+1]} as it is
 */
public record ReadOptions(
        @Nullable Target target,
        List<Path> includeFolders,
        Map<String, Long> symbols,
        boolean keepsRegisterSpelling,
        Diagnostics diagnostics) {
    public static ReadOptions of(@Nullable Target target) {
        return new ReadOptions(target, List.of(), Map.of(), false, Diagnostics.IGNORE);
    }
}
