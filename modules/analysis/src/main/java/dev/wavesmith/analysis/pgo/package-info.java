/**
 * Turns the exact counts of a thread trace into an LLVM sample profile.
 *
 * {@snippet :
 * TraceProfile profile = TraceProfile.of(Hotspots.of(Capture.open(folder)));
 * profile.writeTo(out);
 * }
 */
package dev.wavesmith.analysis.pgo;
