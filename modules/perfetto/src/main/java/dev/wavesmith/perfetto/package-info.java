/**
 * Writes traces for <a href="https://ui.perfetto.dev">Perfetto</a>, as track events.
 *
 * <p>A trace is a run of packets, so the output of several writers can simply be joined, and threads can each encode a
 * part. Describe a track before its events, and give an event's annotations and flows before the event itself:
 *
 * {@snippet :
 * TraceWriter trace = new TraceWriter();
 * Track wave = Track.of(Track.idOf("wave", 7), "wave 7");
 * trace.describe(wave);
 * trace.annotate("stall", 40).begin(1000, wave.id(), "s_waitcnt");
 * trace.end(1040, wave.id());
 * trace.drainTo(out);
 * }
 *
 * <p>Slices on one track must nest. {@link dev.wavesmith.perfetto.Lanes} spreads those that overlap over several.
 */
package dev.wavesmith.perfetto;
