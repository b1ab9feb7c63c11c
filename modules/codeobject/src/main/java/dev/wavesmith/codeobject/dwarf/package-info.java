/**
 * Maps addresses to source lines and inline stacks, from DWARF 2 to 5.
 *
 * <p>The first question reads only the root entry of each compile unit, to learn which addresses it covers. A unit's
 * tree of entries and its line program are read when an address falls in it. The answers are those of llvm-symbolizer.
 */
package dev.wavesmith.codeobject.dwarf;
