package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Source;
import dev.wavesmith.isa.program.Statement;
import java.util.List;

/**
 * What the reader found in a file.
 *
 * @param metadata the YAML between {@code .amdgpu_metadata} and its end, or nothing
 * @param tail where the comments after the last statement start
 * @param countsMacroCalls whether some macro's text depends on how many calls came before
 */
public record Parsed(
        Source source,
        Target target,
        List<Statement> statements,
        List<Part> parts,
        String metadata,
        int tail,
        boolean countsMacroCalls) {
    /** A kernel or function, as a range of the statements. */
    public record Part(Kernel.Header header, int start, int end) {}
}
