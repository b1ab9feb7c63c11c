/**
 * Turns machine words into instructions.
 *
 * <p>{@link dev.wavesmith.codeobject.disasm.Disassembler} asks libLLVM first. If LLVM rejects the words, it asks again
 * with the bits that the opcode does not use set as LLVM expects them. If that fails too, or no libLLVM loads, the
 * instruction is shown as raw words; its encoding family still gives its length and kind, and a small table names the
 * scalar instructions that wait or steer the wave. So any bytes can be walked to their end.
 */
package dev.wavesmith.codeobject.disasm;
