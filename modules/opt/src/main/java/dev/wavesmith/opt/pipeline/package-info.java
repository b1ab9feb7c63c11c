/**
 * Runs passes under the eye of the checker. A {@link dev.wavesmith.opt.pipeline.Pipeline} is an optimization level,
 * and {@link dev.wavesmith.opt.pipeline.NamedPasses} runs the passes that a user lists. Both return only what the
 * checker has no new complaint about, and throw a {@link dev.wavesmith.opt.pipeline.Rejection} that names the pass
 * otherwise.
 */
package dev.wavesmith.opt.pipeline;
