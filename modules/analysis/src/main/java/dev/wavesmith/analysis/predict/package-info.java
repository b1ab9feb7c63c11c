/**
 * Makes a {@link dev.wavesmith.timing.predict.Profile} for the cycle model from a capture, and reports predictions.
 *
 * {@snippet :
 * Profile profile = new TraceProfiler(capture, diagnostics).profiles(assembly, List.of(kernel)).get(kernel);
 * Prediction prediction = new Predictor(kernel, Timings.of(kernel.target()), profile).predict();
 * }
 */
package dev.wavesmith.analysis.predict;
