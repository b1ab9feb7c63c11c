/**
 * The passes that describe or check a kernel. Wavesmith always knows a kernel's graph, implicit operands and long
 * branches, so StinkyTofu's passes for those only write them into the IR.
 */
package dev.wavesmith.opt.structure;
