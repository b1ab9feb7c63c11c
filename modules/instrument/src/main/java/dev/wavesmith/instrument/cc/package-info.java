/**
 * Builds as a clang command would, with markers or a profile in its device code, and with no plugin.
 *
 * <p>The driver prints its jobs when given {@code -###}. The wrapper runs them itself, and splits each one that
 * compiles for an AMD GPU into three: source to IR, the optimizer, and IR to the job's own output. The marker pass runs
 * in the two gaps. If no job has anything to change, the user's command runs as it is.
 *
 * {@snippet :
 * int status = new CompilerWrapper(options, Optional.empty(), threads, diagnostics).run(List.of("hipcc", "-c", "a.hip"));
 * }
 */
package dev.wavesmith.instrument.cc;
