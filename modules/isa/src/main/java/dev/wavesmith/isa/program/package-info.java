/**
 * A GPU program as the checker, the optimizer and the cycle model see it. A {@link
 * dev.wavesmith.isa.program.Kernel} is a list of statements, and its {@link dev.wavesmith.isa.program.ControlFlow}
 * cuts the instructions among them into blocks. Each instruction says which registers it reads and writes:
 *
 * {@snippet :
 * ControlFlow flow = kernel.flow();
 * for (int block : flow.graph().reversePostOrder()) {
 *     for (int at = flow.start(block); at < flow.end(block); at++) {
 *         for (int write : flow.code()[at].writes()) written.set(Access.first(write), Access.end(write));
 *     }
 * }
 * }
 *
 * <p>Everything is immutable. The arrays that it hands out for speed are its own, and must not be changed.
 */
package dev.wavesmith.isa.program;
