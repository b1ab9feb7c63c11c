/**
 * Makes synthetic captures for tests, benchmarks and the example: waves walk a kernel's machine code along a path that
 * a {@link dev.wavesmith.synth.Script} chooses, and our encoder writes the tokens that a GPU would.
 *
 * {@snippet :
 * SyntheticCapture capture = new SyntheticCapture(folder, codeObjectFile);
 * capture.dispatch(1, "gemm", run -> run.workgroup(1000, 0, 4, wave -> Script.looping(8)));
 * }
 */
package dev.wavesmith.synth;
