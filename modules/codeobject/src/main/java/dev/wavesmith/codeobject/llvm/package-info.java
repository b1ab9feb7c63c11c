/**
 * Finds, loads and calls libLLVM. Nothing is loaded until it is needed; a command that knows that it will disassemble
 * calls {@link dev.wavesmith.codeobject.llvm.LibLlvm#preload} first, and reads its input meanwhile.
 */
package dev.wavesmith.codeobject.llvm;
