/**
 * Dominators and loops of a graph whose nodes are the integers from 0. It knows nothing of instructions, so it serves
 * both a kernel's blocks and code that was disassembled from a trace.
 *
 * {@snippet :
 * Graph graph = Graph.builder(3).edge(0, 1).edge(1, 1).edge(1, 2).build();
 * Loop loop = Loops.of(graph).innermost(1);
 * }
 */
package dev.wavesmith.isa.graph;
