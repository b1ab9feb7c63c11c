/**
 * What the code says of a traced kernel, before any record is counted: its instructions with their operands and costs,
 * and its loops. A {@link dev.wavesmith.analysis.flow.Program} reads each function when a wave first reaches it.
 */
package dev.wavesmith.analysis.flow;
