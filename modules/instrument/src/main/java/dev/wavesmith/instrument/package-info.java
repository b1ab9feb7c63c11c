/**
 * Plants SQTT markers in the text of LLVM IR.
 *
 * {@snippet :
 * MarkerOptions options = MarkerOptions.of(Map.of(Setting.INSTRUMENT_BARRIERS, "1"), System.getenv());
 * IrModule module = IrModule.parse(SourceText.read(path));
 * new MarkerPass(options, threads, diagnostics).run(module, MarkerPass.Stage.ALL).writeTo(out);
 * }
 *
 * <p>The early stage runs before the optimizer. It leaves placeholders that travel with the code through inlining: one
 * for each marker call, and one at each edge of a function. The late stage runs after the optimizer. It finds the sites
 * of every function (placeholders, calls, barriers and memory accesses), numbers the markers over the whole module,
 * writes each run of neighbouring sites under one scope check, and adds the funcmap.
 *
 * <p>{@link dev.wavesmith.instrument.cc} runs both stages inside a compiler's own steps.
 */
package dev.wavesmith.instrument;
