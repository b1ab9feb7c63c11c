package dev.wavesmith.export;

import dev.wavesmith.base.Glob;
import java.nio.file.Path;
import java.util.List;

/**
 * Which thread traces count, and what is needed to read them.
 *
 * @param dispatches their numbers; none means all
 * @param kernels keeps the dispatches in which such a kernel ran
 * @param codeObjects code that the captures lack
 */
public record Selection(List<Long> dispatches, Glob kernels, List<Path> codeObjects) {
    public static final Selection ALL = new Selection(List.of(), Glob.ALL, List.of());
}
