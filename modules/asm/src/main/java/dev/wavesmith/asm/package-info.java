/**
 * Kernels from and to text. {@link dev.wavesmith.asm.Assembly} reads a file as llvm-mc would, and two printers write
 * statements back: {@link dev.wavesmith.asm.SourcePrinter} as they were written, and {@link
 * dev.wavesmith.asm.ResolvedPrinter} with macros expanded and registers as numbers.
 *
 * {@snippet :
 * Assembly assembly = Assembly.read(Path.of("gemm.s"), Target.GFX942);
 * List<Kernel> changed = assembly.kernels().stream().map(pass::run).toList();
 * SourcePrinter.print(assembly, assembly.statementsWith(changed), out);
 * }
 */
package dev.wavesmith.asm;
