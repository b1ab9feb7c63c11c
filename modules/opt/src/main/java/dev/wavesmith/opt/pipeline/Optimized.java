package dev.wavesmith.opt.pipeline;

import dev.wavesmith.isa.program.Kernel;
import java.util.Map;

/**
 * A pipeline's result.
 *
 * @param skipped for each block of the original that was left as it was, why
 */
public record Optimized(Kernel original, Kernel kernel, Map<Integer, String> skipped) {}
