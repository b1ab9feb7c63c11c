/**
 * StinkyTofu's {@code .stir} text, from and to the same kernels that assembly gives. An instruction there lists its
 * results apart from its sources, need not be legal, and carries its modifiers as groups of attributes, which {@code
 * Attributes} translates.
 */
package dev.wavesmith.asm.stir;
