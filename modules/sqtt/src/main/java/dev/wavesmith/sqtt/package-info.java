/**
 * Decodes AMD's thread traces (SQTT). A trace says when each wave issued an instruction, and of which class; its
 * address is recovered by walking the kernel's code beside the trace, which is called stitching.
 *
 * <p>There are three levels: {@link dev.wavesmith.sqtt.token.TokenScan} for types alone,
 * {@link dev.wavesmith.sqtt.token.TokenReader} for tokens with times, and waves:
 *
 * {@snippet :
 * new TraceDecoder(MappedFile.map(path), CodeSource.none(), new TraceSink() {
 *     @Override
 *     public void instructions(Wave wave, Records records) {
 *         for (int i = 0; i < records.size(); i++) System.out.println(records.category(i) + " " + records.stall(i));
 *     }
 * }).run();
 * }
 *
 * The {@code capture} module finds a trace's code, and decodes many traces side by side.
 */
package dev.wavesmith.sqtt;
