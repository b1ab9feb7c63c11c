/**
 * Turns code objects back into assembly, and opens a kernel in whatever form a user has it.
 *
 * {@snippet :
 * for (Assembly assembly : KernelFiles.open(Path.of("libkernels.so"), null, Glob.ALL, diagnostics)) {
 *     assembly.kernels().forEach(kernel -> System.out.println(kernel.name()));
 * }
 * }
 *
 * <p>Lifted text has the code, the data, the kernel descriptors and the metadata. Branches and the addresses that are
 * built from {@code s_getpc_b64} go through labels, so the code stays right when a rewrite moves it.
 */
package dev.wavesmith.asm.lift;
