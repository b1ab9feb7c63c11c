/**
 * Generates the {@code isa} module's {@code opcodes.tsv} and {@code latencies.tsv} from LLVM's instruction
 * descriptions. {@code scripts/generate-opcodes} runs it.
 *
 * <p>LLVM has a record for each encoding, operand width and addressing mode of an opcode: about 35,000 in all. Each is
 * read as a {@link dev.wavesmith.tablegen.Variant}, and the variants that one target has under one mnemonic are folded
 * into a row. Targets whose rows are equal share one.
 */
package dev.wavesmith.tablegen;
