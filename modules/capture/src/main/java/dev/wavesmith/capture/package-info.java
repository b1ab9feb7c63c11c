/**
 * Opens whatever a user has from a profiling run, and decodes it on all cores.
 *
 * {@snippet :
 * Capture capture = Capture.open(Path.of("out"));
 * Results<Stalls> results = capture.decode(4, trace -> new Stalls());
 * results.sinks().forEach(System.out::println);
 * results.health().findings().forEach(System.err::println);
 * }
 *
 * {@code Stalls} is a {@link dev.wavesmith.sqtt.TraceSink}, of which each trace gets its own.
 */
package dev.wavesmith.capture;
