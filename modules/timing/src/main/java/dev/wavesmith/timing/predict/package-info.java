/**
 * Predicts a kernel's cycles by running {@link dev.wavesmith.timing.model the cycle model} on it. A {@link
 * dev.wavesmith.timing.predict.Profile} holds what the code does not say: how many waves run and, if a trace showed
 * them, their paths and the latency of each load.
 *
 * {@snippet :
 * Profile profile = Profile.untraced(Launch.of(2, 1));
 * Prediction prediction = new Predictor(kernel, Timings.of(kernel.target()), profile).predict();
 * for (Estimate loop : prediction.loops()) System.out.println(loop.cycles() + " " + loop.limit().label());
 * }
 */
package dev.wavesmith.timing.predict;
