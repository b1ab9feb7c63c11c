/**
 * Passes and pipelines for AMDGPU assembly and for StinkyTofu's IR. An {@link dev.wavesmith.opt.Optimizer} applies a
 * {@link dev.wavesmith.opt.Plan} to whole files; a pipeline also works on one kernel:
 *
 * {@snippet :
 * Assembly assembly = Assembly.read(Path.of("gemm.s"), Target.GFX942);
 * Optimized result = Pipeline.O2.optimize(assembly.kernels().getFirst(), Context.of(assembly));
 * SourcePrinter.print(assembly, assembly.statementsWith(List.of(result.kernel())), out);
 * }
 *
 * <p>{@link dev.wavesmith.opt.Passes} lists every pass with the code that does its work. To add one, write a function
 * from a kernel to a kernel with the tools of {@link dev.wavesmith.opt.pass} and {@link dev.wavesmith.opt.flow}, and
 * give it a row there that says what the checker may expect of it.
 */
package dev.wavesmith.opt;
